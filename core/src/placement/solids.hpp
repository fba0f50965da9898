// Unions, intersections and differences as binary trees, which is constructive solid geometry.
#pragma once

#include "placement/layout.hpp"
#include "scene/groups.hpp"

namespace raydial::placement {

/// One solid shape, or a combination of two terms that come before it in the list.
struct SolidTerm {
  Shape shape = Shape::union_;
  int object = -1;  ///< Only for a solid shape.
  int first = -1;
  int second = -1;
  int parent = -1;
  Bounds bounds;
};

/// The terms of every visible solid. Among operands, a group counts as the union of its children, and so does a shape
/// with children. Hidden operands are left out, but a difference whose first is hidden is nothing. Throws `Error` for
/// an operand that is no solid.
std::vector<SolidTerm> solid_terms(const Scene& scene, std::span<const Placement> placements);

}  // namespace raydial::placement
