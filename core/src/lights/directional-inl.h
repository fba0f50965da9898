// A lamp so far away that its rays are parallel. Its radius is the tangent of an angle.
#pragma once

#include "lights/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct DirectionalLamp {
  static constexpr LightType type = LightType::directional;

  static void place(const Light& light, const Turn& turn, Lamp& lamp) {
    lamp.is_distant = true;
    lamp.direction = to_float3(turn.rotation * unit_vector(light.direction));
  }

  static HWY_INLINE Float cone(const Lamp& /*lamp*/, const Vector& /*leaving*/) { return 1.0F; }

  static HWY_INLINE Incident incident(const Lamp& lamp, const Vector& /*point*/) {
    return {-Vector(lamp.direction), infinity, 1.0F, 1.0F};
  }

  static Box body(const Lamp& /*lamp*/) { return {}; }

  static Beam shadow_beam(const Lamp& lamp, const Box& start) {
    return {start, Box::around(lamp.direction * -1, lamp.radius), infinity,
            lamp.radius > 0 ? Focus::none : Focus::parallel};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
