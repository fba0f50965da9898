// A square in the plane y = 0.
#pragma once

#include "shapes/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Square : Sheet<Square> {
  static constexpr Shape shape = Shape::square;
  static constexpr ShapeTraits traits{.flat = true, .straight_edges = true};

  static Vec3 half_size(const Object& square, Up /*up*/) { return Vec3(square.side / 2); }
  static Bounds bounds(const Object& /*object*/, const Mat4& matrix) {
    return around_center(matrix, glm::abs(matrix[0]) + glm::abs(matrix[2]));
  }

  static HWY_INLINE Float spread(Float x, Float z) { return max(abs(x), abs(z)); }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
