// A slicer's project has meshes that only steer the slicing: modifiers, support blockers and negative parts. Its notes,
// which are no part of 3MF, say which.
#pragma once

#include <map>
#include <set>

#include "io/threemf/package.hpp"

namespace raydial::io::threemf {

class SlicerNotes {
 public:
  explicit SlicerNotes(Package& package);

  /// Bambu Studio and OrcaSlicer make each such mesh a component of its object. Both are given by their ids.
  [[nodiscard]] bool is_aid(std::string_view object, std::string_view component) const;

  /// PrusaSlicer makes it a run of the object's triangles.
  [[nodiscard]] bool is_aid(std::string_view object, std::size_t triangle) const;

  [[nodiscard]] bool has_aids() const { return !components_.empty() || !runs_.empty(); }
  [[nodiscard]] bool has_several_filaments() const { return filaments_.size() > 1; }

 private:
  std::set<std::pair<std::string, std::string>> components_;
  std::map<std::string, std::map<std::size_t, std::size_t>, std::less<>> runs_;  ///< The first triangle, by the last.
  std::set<std::string> filaments_;
};

}  // namespace raydial::io::threemf
