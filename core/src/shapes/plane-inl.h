// The endless plane y = 0.
#pragma once

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Plane : ShapeDefaults {
  static constexpr Shape shape = Shape::plane;
  static constexpr ShapeTraits traits{.flat = true, .endless = true};
  static constexpr bool fills_tiles = true;

  static Vec3 half_size(const Object& /*plane*/, Up /*up*/) { return Vec3(1); }
  static Bounds bounds(const Object& /*plane*/, const Mat4& /*matrix*/) { return {}; }

  static void place(const PlacedObject& /*placed*/, Primitive& plane) { plane.magnitude = largest(abs(plane.center)); }
  static Vec3 point(const Primitive& /*primitive*/, int /*face*/, const Vec2& at) {
    return {2 * at.x - 1, 0, 1 - 2 * at.y};
  }

  static HWY_INLINE bool intersect(const Primitive& plane, const Ray& ray, Float& distance) {
    distance = dot(Vector(plane.center) - ray.origin, plane.rows[1]) / dot(ray.direction, plane.rows[1]);
    return true;
  }

  static HWY_INLINE Vector normal(const Primitive& plane, const Vector& /*point*/) {
    return plane.rows[1] * (1 / length(plane.rows[1]));
  }

  static HWY_INLINE TexCoords tex_coords(const Primitive& plane, const Vector& point, const Vector& normal) {
    Vector local = to_local(plane, point);
    return coords_to_world(plane, {local.x, -local.z, Float3{1, 0, 0}, Float3{0, 0, -1}}, normal);
  }
};

/// The part of the plane where `Outline::spread(x, z)` is at most 1.
template <class Outline>
struct Sheet : Plane {
  static constexpr bool fills_tiles = false;

  static void place(const PlacedObject& /*placed*/, Primitive& sheet) { sheet.hull = Hull::sheet; }

  static HWY_INLINE bool intersect(const Primitive& sheet, const Ray& ray, Float& distance) {
    Plane::intersect(sheet, ray, distance);
    if (none((distance > ray.near) & (distance < ray.far))) return false;
    Vector local = to_local(sheet, mul_add(ray.direction, distance, ray.origin));
    // A hair too large, so that no ray slips between two squares that share an edge.
    const float reach = 1 + 0.25F * clearance_share * sheet.magnitude / std::min(sheet.half.x, sheet.half.z);
    distance = only(Outline::spread(local.x, local.z) <= reach, distance);
    return true;
  }

  static HWY_INLINE TexCoords tex_coords(const Primitive& sheet, const Vector& point, const Vector& normal) {
    return coords_to_world(sheet, coords_from_above(to_local(sheet, point)), normal);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
