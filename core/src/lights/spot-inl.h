// A point lamp that shines into a cone with a soft edge.
#pragma once

#include "lights/point-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct SpotLamp : PointLamp {
  static HWY_INLINE Float cone(const Lamp& lamp, const Vector& leaving) {
    return smoothstep((dot(leaving, lamp.direction) - lamp.cos_outer) * lamp.cone_sharpness);
  }

  static HWY_INLINE Incident incident(const Lamp& lamp, const Vector& point) {
    Incident in = PointLamp::incident(lamp, point);
    in.cone = cone(lamp, -in.direction);
    return in;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
