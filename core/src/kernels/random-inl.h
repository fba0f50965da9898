// Random choices. They depend only on the pixel, the ray's path, the sample and what they are for.
#if defined(RAYDIAL_RANDOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_RANDOM_INL_H
#undef RAYDIAL_RANDOM_INL_H
#else
#define RAYDIAL_RANDOM_INL_H
#endif

#include "kernels/maths-inl.h"
#include "kernels/sequence.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Light `n` uses `light + n`.
enum class Dimension : std::uint32_t { lens, alpha, sky, emitter, scatter, roulette, light };

HWY_INLINE Int hash_lanes(Int value) {
  Int a = (value ^ (value >> 16)) * 0x7FEB352DU;
  Int b = (a ^ (a >> 15)) * 0x846CA68BU;
  return b ^ (b >> 16);
}

/// One pair of numbers from 0 up to 1 for each ray. All rays share a low-discrepancy point, and each flips its own
/// choice of that point's bits: a pixel's samples stay evenly spread, and no two pixels have the same.
class Random {
 public:
  Random(int index, int depth, Dimension dimension, int offset = 0)
      : dimension_(hash(static_cast<std::uint32_t>(dimension) + static_cast<std::uint32_t>(offset + (depth << 16)))),
        point_(sobol_point(static_cast<std::uint32_t>(index), dimension_)) {}

  [[nodiscard]] HWY_INLINE Pair square(Int seed) const {
    Int flips = hash_lanes(seed + dimension_);
    return {fraction(flips ^ point_[0]), fraction((flips * 0x2C1B3C6DU) ^ point_[1])};
  }

  /// Even over the unit disk.
  [[nodiscard]] HWY_INLINE Pair disk(Int seed) const {
    Pair point = square(seed);
    Pair rim = on_circle(point.y);
    Float radius = sqrt(point.x);
    return {rim.x * radius, rim.y * radius};
  }

  /// A direction whose chance follows its cosine with the normal.
  [[nodiscard]] HWY_INLINE Vector around(const Vector& normal, Int seed) const {
    Pair across = disk(seed);
    Float height = sqrt(max(1.0F - across.x * across.x - across.y * across.y, 1e-8F));
    return mul_add(normal, height, in_tangent_plane(normal, across));
  }

 private:
  static HWY_INLINE Float fraction(Int bits) { return to_float(bits >> 8) * 0x1p-24F; }

  std::uint32_t dimension_;
  std::array<std::uint32_t, 2> point_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
