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
  Float falloff;  ///< By the distance, and 0 beyond the lamp's range.
  Float cone;

  /// The lanes within the lamp's cone and its range.
  [[nodiscard]] HWY_INLINE Mask shines() const { return (cone > 0.0F) & (falloff > 0.0F); }
};

/// The share of a lamp's light that its range leaves, as KHR_lights_punctual recommends.
HWY_INLINE Float range_window(const Lamp& lamp, Float distance) {
  return 1.0F - squared(squared(min(distance * lamp.inverse_range, 1.0F)));
}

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
