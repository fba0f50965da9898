// Gradient noise that fades where a pixel could not show it.
#pragma once

#include "simd/random-inl.h"
#include "textures/footprint-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Perlin's blend of the ramps at a cell's corners. `gradient(x, y, z)` is given a 0 or a 1 for each axis.
template <class Gradient>
HWY_INLINE Float blend_corners(const Vector& within, const Gradient& gradient) {
  const auto corner = [&](unsigned x, unsigned y, unsigned z) HWY_ATTR {
    return dot(gradient(x, y, z), within - Float3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
  };
  Vector ease(smoothstep(within.x), smoothstep(within.y), smoothstep(within.z));
  const auto row = [&](unsigned y, unsigned z) HWY_ATTR { return mix(corner(0, y, z), corner(1, y, z), ease.x); };
  return mix(mix(row(0, 0), row(1, 0), ease.y), mix(row(0, 1), row(1, 1), ease.y), ease.z);
}

/// Perlin's, with a mean of 0 and a standard deviation of about a quarter. Presets keep their look by it, so it must
/// never change.
HWY_NOINLINE HWY_FLATTEN Float gradient_noise(Vector point) {
  Vector cell(floor(point.x), floor(point.y), floor(point.z));
  Vector within = point - cell;
  constexpr std::array<std::uint32_t, 3> strides{0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU};
  Int first = to_int(cell.x) * strides[0] + to_int(cell.y) * strides[1] + to_int(cell.z) * strides[2];
  const auto gradient = [&](unsigned x, unsigned y, unsigned z) HWY_ATTR {
    Int bits = hash_lanes(first + (x * strides[0] + y * strides[1] + z * strides[2]));
    return Vector(to_float(bits), to_float(bits << 10), to_float(bits << 20));
  };
  return blend_corners(within, gradient) * (1.4F * 0x1p-31F);
}

/// A pixel's patch of a surface, in a pattern's space.
struct PatternPatch {
  Vector point;
  PixelSpan span;
  Mask active;

  /// How many cells it covers, at so many to the unit along each axis.
  [[nodiscard]] HWY_INLINE Float cells(const Float3& frequency) const {
    return sqrt(0.5F * (squared_length(span.along * frequency) + squared_length(span.across * frequency)));
  }

  /// How much something with this gradient changes over it.
  [[nodiscard]] HWY_INLINE Float change(const Vector& gradient) const {
    return sqrt(squared(dot(gradient, span.along)) + squared(dot(gradient, span.across)));
  }

  /// 1 where cells of this frequency can be told apart, and 0 where a pixel shows their mean.
  [[nodiscard]] HWY_INLINE Float clarity(const Float3& frequency) const {
    return 1.0F - smoothstep(mul_add(cells(frequency), 1.4F, -0.5F));
  }

  /// Each `layer` is a noise of its own.
  [[nodiscard]] HWY_NOINLINE Float noise(Float3 frequency, float layer) const {
    Float weight = clarity(frequency);
    if (none(active & (weight > 0.0F))) return 0.0F;
    return only(weight > 0.0F, weight * gradient_noise(point * frequency + Float3{17.31F, 5.77F, 11.13F} * layer));
  }

  /// The same with its axes turned, so that no grid shows on a face that is square to them.
  [[nodiscard]] HWY_INLINE PatternPatch turned() const {
    constexpr Float3x3 rows{{{0, 0.8F, 0.6F}, {-0.8F, 0.36F, -0.48F}, {-0.6F, -0.48F, 0.64F}}};
    return {times_rows(rows, point), {times_rows(rows, span.along), times_rows(rows, span.across)}, active};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
