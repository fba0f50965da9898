// A point lamp that shines into a cone with a soft edge.
#pragma once

#include "lights/point-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct SpotLamp : PointLamp {
  static constexpr LightType type = LightType::spot;
  static constexpr int sharpness = 0;  ///< The place in `Lamp::own` of 1 / (cos inner - cos outer).
  static constexpr int edge = 1;       ///< That of the `SpotEdge`.
  static constexpr int outer = 2;      ///< Those of the outer angle, and of 1 over the edge's width, in radians.
  static constexpr int steepness = 3;

  static void place(const Light& light, const Turn& turn, Lamp& lamp) {
    PointLamp::place(light, turn, lamp);
    const double cos_inner = std::cos(glm::radians(light.inner_angle));
    const double cos_outer = std::cos(glm::radians(light.outer_angle));
    lamp.direction = to_float3(turn.rotation * unit_vector(light.direction));
    lamp.cos_outer = static_cast<float>(cos_outer);
    lamp.own[sharpness] = static_cast<float>(1 / std::max(cos_inner - cos_outer, 1e-9));
    lamp.own[edge] = static_cast<float>(static_cast<int>(light.edge));
    lamp.own[outer] = static_cast<float>(glm::radians(light.outer_angle));
    lamp.own[steepness] = static_cast<float>(1 / std::max(glm::radians(light.outer_angle - light.inner_angle), 1e-9));
  }

  static HWY_INLINE Float cone(const Lamp& lamp, const Vector& leaving) {
    Float cosine = dot(leaving, lamp.direction);
    Float within = (cosine - lamp.cos_outer) * lamp.own[sharpness];
    return HWY_LIKELY(lamp.own[edge] == 0) ? smoothstep(within) : other_edge(lamp, cosine, within);
  }

  static HWY_NOINLINE Float other_edge(const Lamp& lamp, Float cosine, Float within) {
    if (static_cast<int>(lamp.own[edge]) == static_cast<int>(SpotEdge::quartic)) {
      return squared(squared(clamp(within, 0.0F, 1.0F)));
    }
    Float angle = atan2(sqrt(max(1.0F - cosine * cosine, 0.0F)), cosine);
    return clamp((lamp.own[outer] - angle) * lamp.own[steepness], 0.0F, 1.0F);
  }

  static HWY_INLINE Incident incident(const Lamp& lamp, const Vector& point) {
    Incident in = PointLamp::incident(lamp, point);
    in.cone = cone(lamp, -in.direction);
    return in;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
