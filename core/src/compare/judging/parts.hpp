// Cuts the picture into the things that a person would see in it, and judges each by itself. A share of all pixels
// cannot do that, since a small sphere or a highlight covers far less than a hundredth of them.
#pragma once

#include "compare/imitation/imitation.hpp"

namespace raydial::compare {

constexpr int no_object = -1;

/// A connected stretch of one object, or of the background, on which the same lamps shine.
struct Part {
  enum class Kind { surface, shadow, highlight, reflection };

  Kind kind = Kind::surface;
  int object = no_object;
  int other = no_object;  ///< That casts the shadow, or is reflected.
  /// The place of a highlight on a material that asks for none, where a program may still draw its own.
  bool is_optional = false;
  std::vector<glm::ivec2> points;  ///< Of the imitation's lattice. Those on the part's rim are left out.
};

std::vector<Part> find_parts(const SearchContext& context, const Setup& setup, const Imitation& imitation);

/// For each part, whether it plainly differs.
std::vector<bool> find_flaws(Engine& engine, std::span<const Part> parts, const Imitation& imitation);

}  // namespace raydial::compare
