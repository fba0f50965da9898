// A cone with its tip at y = 1. It is solid if it has a cap.
#pragma once

#include "shapes/cylinder-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Cone : Lathed<Cone> {
  static constexpr Shape shape = Shape::cone;
  static constexpr double capped_volume = 2 * std::numbers::pi / 3;

  static int face_count(const Primitive& cone) { return cone.traits.solid ? 2 : 1; }
  static Vec3 point(const Primitive& /*primitive*/, int face, const Vec2& at) {
    return ring_point(at.x, at.y, face == 0 ? 1 - 2 * at.y : -1);
  }

  static HWY_INLINE Float rim(Float y) { return 0.5F - 0.5F * y; }
  static HWY_INLINE Float side_rise(Float radius) { return 0.5F * radius + 1e-12F; }
  static HWY_INLINE Float nearest_cap(Float /*y*/) { return -1.0F; }

  static HWY_INLINE bool intersect(const Primitive& cone, const Ray& ray, Float& distance) {
    distance = infinity;
    return for_each_crossing(cone, ray, [&](Float t, Mask on_surface) HWY_ATTR {
      distance = select(on_surface & (t > ray.near) & (t < distance), t, distance);
    });
  }

  static HWY_INLINE Chords chords(const Primitive& cone, const Ray& ray) {
    Interval inside{mask_of(false), infinity, -infinity};
    for_each_crossing(cone, ray, [&](Float t, Mask on_surface) HWY_ATTR {
      inside = {inside.exists | on_surface, select(on_surface, min(inside.enter, t), inside.enter),
                select(on_surface, max(inside.leave, t), inside.leave)};
    });
    return {inside, no_chord()};
  }

 private:
  /// Calls `visit(distance, the lanes where that is on the surface)`, or returns false if no lane comes near.
  template <class Visit>
  static HWY_INLINE bool for_each_crossing(const Primitive& cone, const Ray& ray, const Visit& visit) {
    Ray local = to_local(cone, ray);
    const Vector& d = local.direction;
    Float closest = -dot(local.origin, d) / squared_length(d);
    Vector o = mul_add(d, closest, local.origin);
    if (none(dot(o, o) < 2.001F)) return false;
    // On the side, x^2 + z^2 = r^2 with r = (1 - y) / 2.
    Float r = rim(o.y);
    Float r_rate = -0.5F * d.y;
    Float a = d.x * d.x + d.z * d.z - r_rate * r_rate;
    Float b = o.x * d.x + o.z * d.z - r * r_rate;
    Float c = o.x * o.x + o.z * o.z - r * r;
    Float discriminant = b * b - a * c;
    Float q = -(b + copy_sign(sqrt(max(discriminant, 0.0F)), b));
    Mask real = discriminant >= -1e-7F * b * b;  // A ray through the very tip has a double root.
    Float first = q / a;
    Float second = c / q;
    visit(closest + first, real & (abs(mul_add(d.y, first, o.y)) <= 1.000001F));
    visit(closest + second, real & (abs(mul_add(d.y, second, o.y)) <= 1.000001F));
    if (cone.traits.solid) {
      Float step = (-1.0F - o.y) / d.y;
      Vector point = mul_add(d, step, o);
      visit(closest + step, point.x * point.x + point.z * point.z <= 1.000002F);
    }
    return true;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
