// Ambient and hemisphere light.
#pragma once

#include "lights/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What a ray that escapes sees: see `Lights::sky_from`.
HWY_INLINE Vector sky_from(const Lights& lights, const Vector& direction) {
  return gradient_at(lights.sky, copy_sign(1.0F, dot(direction, lights.up)));
}

HWY_INLINE Vector unblocked_sky(const Lights& lights, const Vector& normal) {
  return gradient_at(lights.sky, dot(normal, lights.up));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
