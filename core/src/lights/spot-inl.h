// A point lamp that shines into a cone with a soft edge.
#pragma once

#include "lights/point-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct SpotLamp : PointLamp {
  static constexpr LightType type = LightType::spot;
  static constexpr int sharpness = 0;  ///< The place in `Lamp::own` of 1 / (cos inner - cos outer).

  static void place(const Light& light, const Mat3& turn, Lamp& lamp) {
    PointLamp::place(light, turn, lamp);
    const double cos_inner = std::cos(glm::radians(light.inner_angle));
    const double cos_outer = std::cos(glm::radians(light.outer_angle));
    lamp.direction = to_float3(turn * unit_vector(light.direction));
    lamp.cos_outer = static_cast<float>(cos_outer);
    lamp.own[sharpness] = static_cast<float>(1 / std::max(cos_inner - cos_outer, 1e-9));
  }

  static HWY_INLINE Float cone(const Lamp& lamp, const Vector& leaving) {
    return smoothstep((dot(leaving, lamp.direction) - lamp.cos_outer) * lamp.own[sharpness]);
  }

  static HWY_INLINE Incident incident(const Lamp& lamp, const Vector& point) {
    Incident in = PointLamp::incident(lamp, point);
    in.cone = cone(lamp, -in.direction);
    return in;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
