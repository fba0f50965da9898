// Solid patterns. They are not filtered, so that one sample shows what a simple ray tracer would.
#pragma once

#include "simd/maths-inl.h"
#include "textures/flat_pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct PatternSample {
  Vector point;  ///< In the pattern's space.
  Float share;   ///< Of its second colour.
};

/// `error` is how far rounding may have moved the point. A face often lies right on the border of two cells, as a floor
/// at y = 0 does, and would speckle. So each coordinate is raised by that much, and a border belongs to the upper cell.
HWY_INLINE PatternSample sample_pattern(const FlatPattern& pattern, const Vector& point, Float error) {
  Vector own = times_rows(pattern.rows, point - pattern.origin);
  Vector slack = Vector(Float3{length(pattern.rows[0]), length(pattern.rows[1]), length(pattern.rows[2])}) * error;
  Vector raised = own + slack;
  const auto odd = [](Float whole) HWY_ATTR { return whole - 2.0F * floor(0.5F * whole); };
  switch (pattern.type) {
    case PatternType::stripe: return {own, odd(floor(raised.x))};
    case PatternType::ring: return {own, odd(floor(sqrt(own.x * own.x + own.z * own.z) + max(slack.x, slack.z)))};
    case PatternType::gradient: return {own, max(own.x - floor(raised.x), 0.0F)};
    case PatternType::checker: break;
  }
  return {own, odd(floor(raised.x) + floor(raised.y) + floor(raised.z))};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
