// A sphere that is scaled unevenly.
#pragma once

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Ellipsoid : ShapeDefaults {
  static constexpr Shape shape = Shape::sphere;
  static constexpr ShapeTraits traits{.solid = true, .curved = true, .curved_both_ways = true};

  static Vec3 half_size(const Object& sphere, Up /*up*/) { return Vec3(sphere.radius); }
  static Bounds bounds(const Object& /*object*/, const Mat4& matrix) {
    return around_center(matrix, ball_reach(matrix));
  }
  static std::optional<double> volume(const Object& /*sphere*/) { return 4 * std::numbers::pi / 3; }

  static int face_count(const Primitive& /*primitive*/) { return 6; }
  static Vec3 point(const Primitive& /*primitive*/, int face, const Vec2& at) {
    return glm::normalize(cube_point(face, at));
  }

  static HWY_INLINE bool intersect(const Primitive& ellipsoid, const Ray& ray, Float& distance) {
    Ray local = to_local(ellipsoid, ray);
    Interval inside;
    if (!inside_unit_ball(local.origin, local.direction, inside)) return false;
    distance = first_end(ray, inside);
    return true;
  }

  static HWY_INLINE Chords chords(const Primitive& ellipsoid, const Ray& ray) {
    Ray local = to_local(ellipsoid, ray);
    Interval inside = no_chord();
    inside_unit_ball(local.origin, local.direction, inside);
    return {inside, no_chord()};
  }

  static HWY_INLINE Vector normal(const Primitive& ellipsoid, const Vector& point) {
    return normalize(normal_to_world(ellipsoid, to_local(ellipsoid, point)));
  }

  static HWY_NOINLINE TexCoords tex_coords(const Primitive& ellipsoid, const Vector& point, const Vector& normal) {
    Vector local = to_local(ellipsoid, point);
    TexCoords coords = wrapped_coords(local);
    Float level = max(sqrt(local.x * local.x + local.z * local.z), 1e-6F);
    coords.v = 0.5F + atan2(local.y, level) * (1 / pi);
    coords.v_gradient = Vector(-local.x * local.y / level, level, -local.z * local.y / level) * (1 / pi);
    return coords_to_world(ellipsoid, coords, normal);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
