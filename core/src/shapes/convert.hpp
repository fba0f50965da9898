// Between the scene's double-precision vectors and the prepared scene's floats.
#pragma once

#include "scene/bounds.hpp"
#include "simd/float3.hpp"

namespace raydial::inline shapes {

inline Float3 to_float3(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline Vec3 to_vec3(Float3 v) { return {v.x, v.y, v.z}; }
inline Float3x3 columns_of(const Mat3& m) { return {to_float3(m[0]), to_float3(m[1]), to_float3(m[2])}; }

/// Grown by more than the rounding of the tests against it.
inline Box padded_box(const Bounds& bounds) {
  const Vec3 reach = glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
  const double pad = 4e-6 * (reach.x + reach.y + reach.z);
  return {to_float3(bounds.low - pad), to_float3(bounds.high + pad)};
}

}  // namespace raydial::inline shapes
