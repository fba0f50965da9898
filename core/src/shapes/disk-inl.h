// A disk in the plane y = 0.
#pragma once

#include "shapes/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Disk : Sheet<Disk> {
  static constexpr Shape shape = Shape::disk;
  static constexpr ShapeTraits traits{.flat = true, .curved = true};

  static Vec3 half_size(const Object& disk, Up /*up*/) { return Vec3(disk.radius); }
  static Bounds bounds(const Object& /*object*/, const Mat4& matrix) {
    return around_center(matrix, circle_reach(matrix));
  }

  static Vec3 point(const Primitive& /*primitive*/, int /*face*/, const Vec2& at) { return ring_point(at.x, at.y, 0); }
  static HWY_INLINE Float spread(Float x, Float z) { return x * x + z * z; }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
