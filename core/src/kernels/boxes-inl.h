// Where rays and beams pass through boxes. Either side may be one thing in all lanes, or one in each.
#if defined(RAYDIAL_BOXES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_BOXES_INL_H
#undef RAYDIAL_BOXES_INL_H
#else
#define RAYDIAL_BOXES_INL_H
#endif

#include "kernels/wave-inl.h"
#include "trace/beam.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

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

/// Whether a part of a ray touches a slab.
HWY_INLINE Mask meets_slab(const Slab& slab, const Ray& ray, const Interval& part) {
  Float height = dot(ray.origin, slab.normal);
  Float rate = dot(ray.direction, slab.normal);
  Float first = mul_add(rate, part.enter, height);
  Float last = mul_add(rate, part.leave, height);
  // The rounding grows with the way that the ray has come.
  Float doubt = 0x1p-20F * largest(abs(ray.origin));
  return part.exists & (max(first, last) + doubt >= slab.low) & (min(first, last) - doubt <= slab.high);
}

class Beams {
 public:
  Beams() = default;
  HWY_INLINE Beams(const Boxes& start, const Boxes& velocity, Float length)
      : start_(start), slowness_(safe_inverse(velocity.low), safe_inverse(velocity.high)), length_(length) {}
  HWY_INLINE explicit Beams(const Beam& beam) : Beams(beam.start, beam.velocity, beam.length) {}

  /// Each of a beam's six sides passes the box's opposite side at some time, which begins or ends their overlap.
  [[nodiscard]] HWY_INLINE Interval inside(const Boxes& box) const {
    Vector lows = (box.high - start_.low) * slowness_.low;
    Vector highs = (box.low - start_.high) * slowness_.high;
    Float enter = 0.0F;
    Float leave = length_;
    const auto pass = [&](Float time, Int begins) HWY_ATTR {
      enter = later(enter, from_bits(bits_of(time) & begins));
      leave = earlier(leave, from_bits(hn::Max(bits_of(time).raw, (begins ^ 0x80000000U).raw)));
    };
    const auto negative = [](Float x) HWY_ATTR { return Int(hn::BroadcastSignBit(bits_of(x).raw)); };
    pass(lows.x, negative(slowness_.low.x));
    pass(lows.y, negative(slowness_.low.y));
    pass(lows.z, negative(slowness_.low.z));
    pass(highs.x, negative(-slowness_.high.x));
    pass(highs.y, negative(-slowness_.high.y));
    pass(highs.z, negative(-slowness_.high.z));
    return between(enter, leave);
  }

 private:
  Boxes start_;
  Boxes slowness_;
  Float length_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
