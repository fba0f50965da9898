// Random choices. They depend only on the pixel, the ray's path, the sample and what they are for.
#pragma once

#include "simd/sequence.hpp"
#include "simd/warps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What a pair of numbers is for. Lamp `n` uses `lamp + n`.
enum class Dimension : std::uint32_t { lens, alpha, sky, emitter, bsdf, roulette, lamp };

/// These lie beyond those of all lamps.
constexpr Dimension environment_dimension{1 << 11};
constexpr Dimension floor_dimension{1 << 12};
constexpr Dimension lamp_choice_dimension{1 << 13};
constexpr Dimension guide_dimension{1 << 14};
constexpr Dimension fuzz_dimension{1 << 15};

/// The most samples of a pixel that are traced together.
constexpr int most_samples_at_once = 16;

struct Seed {
  Int path;    ///< Differs from pixel to pixel, and between the rays of one pixel.
  Int sample;  ///< Among those that are traced together.
};

HWY_INLINE Int hash_lanes(Int value) {
  Int a = (value ^ (value >> 16)) * 0x7FEB352DU;
  Int b = (a ^ (a >> 15)) * 0x846CA68BU;
  return b ^ (b >> 16);
}

/// One pair of numbers from 0 up to 1 for each ray. The rays of a sample share a low-discrepancy point, and each flips
/// its own choice of that point's bits: a pixel's samples stay evenly spread, and no two pixels have the same.
class Random {
 public:
  Random(int first_sample, int samples, int depth, Dimension dimension, int offset = 0)
      : dimension_(hash(static_cast<std::uint32_t>(dimension) + static_cast<std::uint32_t>(offset) +
                        (static_cast<std::uint32_t>(depth) << 16))),
        samples_(samples) {
    for (int i = 0; i < samples; ++i) {
      const auto [x, y] = sobol_point(static_cast<std::uint32_t>(first_sample + i), dimension_);
      x_[i] = static_cast<std::int32_t>(x);
      y_[i] = static_cast<std::int32_t>(y);
    }
  }

  [[nodiscard]] HWY_INLINE Pair square(const Seed& seed) const {
    Int flips = hash_lanes(seed.path + dimension_);
    const auto coordinate = [&](const Coordinates& all, Int flip) HWY_ATTR {
      return to_float((flip ^ (samples_ == 1 ? Int(all[0]) : look_up(all, seed.sample))) >> 8) * 0x1p-24F;
    };
    return {coordinate(x_, flips), coordinate(y_, flips * 0x2C1B3C6DU)};
  }

 private:
  using Coordinates = std::array<std::int32_t, most_samples_at_once>;

  std::uint32_t dimension_;
  int samples_;
  Coordinates x_{}, y_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
