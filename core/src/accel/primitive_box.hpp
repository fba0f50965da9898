// Where a primitive is, for code that asks which ones could touch.
#pragma once

#include "accel/geometry.hpp"

namespace raydial::inline accel {

/// An operand has that of its whole solid. It is empty for an endless plane.
inline Box box_of_primitive(const Geometry& geometry, std::size_t index) {
  const Primitive& primitive = geometry.flat.primitives[index];
  if (primitive.mesh != nullptr) return primitive.mesh->bounds;
  if (primitive.operand != nullptr) return primitive.operand->root().box;
  const Bounds& bounds = geometry.placements[geometry.sources[index].object].bounds;
  return bounds.empty() ? Box() : padded_box(bounds.measured_from(geometry.origin));
}

}  // namespace raydial::inline accel
