// Where beams pass through boxes, and rays through slabs.
#pragma once

#include "accel/beam.hpp"
#include "shapes/ray-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Whether a part of a ray touches a slab.
HWY_INLINE Mask meets_slab(const Slab& slab, const Ray& ray, const Interval& part) {
  Float height = dot(ray.origin, slab.normal);
  Float rate = dot(ray.direction, slab.normal);
  Float first = mul_add(rate, part.enter, height);
  Float last = mul_add(rate, part.leave, height);
  // The rounding grows with the way that the ray has come.
  Float error = 0x1p-20F * largest(abs(ray.origin));
  return part.exists & (max(first, last) + error >= slab.low) & (min(first, last) - error <= slab.high);
}

/// The boxes of a node's children from `first` on. Lanes beyond its width read on into the node, and must be left out.
HWY_INLINE Boxes children_of(const BvhNode& node, int first) {
  const auto side = [&](const auto& rows) HWY_ATTR {
    return Vector(load(&rows[0][first]), load(&rows[1][first]), load(&rows[2][first]));
  };
  return {side(node.low), side(node.high)};
}

/// Lane i of the result holds all the lanes of `boxes[i]`.
HWY_INLINE Boxes bounds_of_each(const Boxes* boxes) {
  const auto low = [&](Float Vector::*axis) HWY_ATTR HWY_FLATTEN {
    return fold_each<false>([&](int i) HWY_ATTR { return boxes[i].low.*axis; });
  };
  const auto high = [&](Float Vector::*axis) HWY_ATTR HWY_FLATTEN {
    return fold_each<true>([&](int i) HWY_ATTR { return boxes[i].high.*axis; });
  };
  return {{low(&Vector::x), low(&Vector::y), low(&Vector::z)}, {high(&Vector::x), high(&Vector::y), high(&Vector::z)}};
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
