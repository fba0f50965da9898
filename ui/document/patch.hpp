// The difference between two scenes. Undo keeps these, so a step costs only as much as it changed.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::ui {

class Patch {
 public:
  Patch(const Scene& from, const Scene& to);

  /// Makes `to` again. `from` must have the same objects and materials as it had. A patch holds no models or
  /// pictures, which would otherwise stay for as long as the history does: the result has those of `from`.
  [[nodiscard]] Scene applied_to(const Scene& from) const;

  /// How many objects and materials it holds.
  [[nodiscard]] std::size_t weight() const { return objects_.size() + materials_.size(); }

 private:
  /// A stretch of the objects of `to`: some that `from` has too, and then some of `objects_`.
  struct Run {
    std::size_t first_shared = 0;
    std::size_t shared = 0;
    std::size_t own = 0;
  };

  void compare_objects(const std::vector<Object>& from, const std::vector<Object>& to);

  Scene rest_;
  std::vector<Run> runs_;
  std::vector<Object> objects_;
  std::map<std::string, std::optional<Material>> materials_;  ///< Empty for one that `to` lacks.
};

}  // namespace raydial::ui
