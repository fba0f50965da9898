// What lights answer.
#pragma once

#include "accel/beam.hpp"
#include "lights/lights.hpp"
#include "shapes/ray-inl.h"
#include "simd/warps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A lamp as a point sees it.
struct Incident {
  Vector direction;  ///< L.
  Float distance;
  Float falloff;
  Float cone;
};

/// One direction towards a light that has an area.
struct LightSample {
  Vector direction;
  Float distance;  ///< That a shadow ray must cover.
  Vector weight;   ///< Radiance over pdf. It is 0 if there is no sample.
  Float pdf;       ///< For each unit of solid angle.
};

HWY_INLINE Vector gradient_at(const Gradient& gradient, Float height) {
  return mul_add(gradient.slope, height, gradient.middle);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
