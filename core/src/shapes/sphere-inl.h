// A true sphere, which needs no transform.
#pragma once

#include "shapes/ellipsoid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Sphere : Ellipsoid {
  static constexpr bool fills_tiles = true;

  static bool suits(const PlacedObject& placed) { return even_scale(Mat3(placed.matrix)).has_value(); }
  static void place(const PlacedObject& /*placed*/, Primitive& sphere) {
    sphere.hull = Hull::ball;
    sphere.radius = sphere.half.x;
  }

  static HWY_INLINE bool intersect(const Primitive& sphere, const Ray& ray, Float& distance) {
    Vector to_center = Vector(sphere.center) - ray.origin;
    Float closest = dot(to_center, ray.direction);
    Vector miss = mul_add(ray.direction, -closest, to_center);
    Float chord_squared = sphere.radius * sphere.radius - dot(miss, miss);
    Mask hits = chord_squared > 0.0F;
    if (none(hits)) return false;
    Float half_chord = chord_squared * inverse_sqrt(max(chord_squared, tiny));
    distance = first_end(ray, {hits, closest - half_chord, closest + half_chord});
    return true;
  }

  static HWY_INLINE Vector normal(const Primitive& sphere, const Vector& point) {
    return normalize(point - sphere.center);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
