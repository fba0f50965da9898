// A lamp at a point, or a ball of its radius. Every kind of lamp has the members that this one has.
#pragma once

#include "lights/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct PointLamp {
  static constexpr LightType type = LightType::point;

  /// The lamp has its colour, position and radius already.
  static void place(const Light& light, const Turn& /*turn*/, Lamp& lamp) {
    lamp.falls_off = light.falloff == Falloff::square;
    if (light.range) lamp.inverse_range = static_cast<float>(1 / *light.range);
  }

  /// The share of its light that leaves along a direction.
  static HWY_INLINE Float cone(const Lamp& /*lamp*/, const Vector& /*leaving*/) { return 1.0F; }

  static HWY_INLINE Incident incident(const Lamp& lamp, const Vector& point) {
    Vector to_lamp = Vector(lamp.position) - point;
    Float square = squared_length(to_lamp);
    Float inverse = inverse_sqrt(square);
    Incident in{to_lamp * inverse, square * inverse, lamp.falls_off ? inverse * inverse : 1.0F, 1.0F};
    if (HWY_UNLIKELY(lamp.inverse_range > 0)) in.falloff = in.falloff * range_window(lamp, in.distance);
    return in;
  }

  /// Where its shadow rays end.
  static Box body(const Lamp& lamp) { return Box::around(lamp.position, lamp.radius); }

  /// Holds all its shadow rays from a box.
  static Beam shadow_beam(const Lamp& lamp, const Box& start) {
    if (lamp.endless) return {start, {lamp.position - start.high, lamp.position - start.low}};
    return beam_between(start, body(lamp));
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
