// Rays, and the parts of them that lie in boxes. Either side may be one thing in all lanes, or one in each.
#pragma once

#include "shapes/primitive.hpp"
#include "simd/packets-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A hit counts only strictly between `near` and `far`, so a lane is out of use if nothing lies between them.
struct Ray {
  Vector origin;
  Vector direction;  ///< Of length 1 in the world. Distances stay the world's in a primitive's own space too.
  Float near;
  Float far;      ///< Becomes the distance of the nearest hit.
  Int primitive;  ///< That was hit, or `no_primitive`.
};

/// A `far` that lies before any `near`.
constexpr float out_of_use = -1;

HWY_INLINE Mask in_use(const Ray& ray) { return ray.far > ray.near; }
HWY_INLINE Vector hit_point(const Ray& ray) { return mul_add(ray.direction, ray.far, ray.origin); }

HWY_INLINE Vector to_local(const Primitive& primitive, const Vector& point) {
  return times_rows(primitive.rows, point - primitive.center);
}

HWY_INLINE Ray to_local(const Primitive& primitive, const Ray& ray) {
  return {to_local(primitive, ray.origin), times_rows(primitive.rows, ray.direction), ray.near, ray.far, no_primitive};
}

/// A normal or a gradient, from a primitive's own space. Its length changes.
HWY_INLINE Vector normal_to_world(const Primitive& primitive, const Vector& normal) {
  return times_columns(primitive.rows, normal);
}

struct Boxes {
  Boxes() = default;
  HWY_INLINE Boxes(const Vector& lows, const Vector& highs) : low(lows), high(highs) {}
  HWY_INLINE Boxes(const Box& box) : low(box.low), high(box.high) {}
  Vector low, high;
};

struct Interval {
  Mask exists;
  Float enter, leave;
};

HWY_INLINE Float safe_inverse(Float x) { return 1.0F / copy_sign(max(abs(x), 1e-20F), x); }
HWY_INLINE Vector safe_inverse(const Vector& v) { return {safe_inverse(v.x), safe_inverse(v.y), safe_inverse(v.z)}; }

// These order floats by their bits, which is quicker, and is right unless both are negative: behind the ray.
HWY_INLINE Float earlier(Float a, Float b) { return from_bits(hn::Min(bits_of(a).raw, bits_of(b).raw)); }
HWY_INLINE Float later(Float a, Float b) { return from_bits(hn::Max(bits_of(a).raw, bits_of(b).raw)); }

/// Whether an interval exists, give or take the rounding of its ends.
HWY_INLINE Interval between(Float enter, Float leave) { return {enter <= leave * 1.000001F, enter, leave}; }

/// The part of a ray, from `near` to `far`, that is in a box. `near` is not negative.
HWY_INLINE Interval ray_inside(const Boxes& box, const Vector& origin, const Vector& inverse_direction, Float near,
                               Float far) {
  Vector a = (box.low - origin) * inverse_direction;
  Vector b = (box.high - origin) * inverse_direction;
  return between(later(later(earlier(a.x, b.x), earlier(a.y, b.y)), later(earlier(a.z, b.z), near)),
                 earlier(earlier(later(a.x, b.x), later(a.y, b.y)), earlier(later(a.z, b.z), far)));
}

/// The first end of an interval that lies beyond the ray's `near`.
HWY_INLINE Float first_end(const Ray& ray, const Interval& inside) {
  return only(inside.exists, select(inside.enter > ray.near, inside.enter, inside.leave));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
