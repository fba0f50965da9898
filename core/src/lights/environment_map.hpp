// An equirectangular picture of the light all around, made ready for lookups and for sampling. With Y up, the direction
// (x, y, z) is at u = 1/2 + atan2(z, x) / 2 pi, and v runs from 0 straight up to 1 straight down.
#pragma once

#include <cstdint>
#include <raydial/image.hpp>

#include "lights/daylight.hpp"
#include "simd/float3.hpp"

namespace raydial::inline lights {

struct SkyColors {
  Color below, above;
  bool operator==(const SkyColors&) const = default;
};

/// A gradient, the name of a computed environment, a picture, or a daylight's sky.
using EnvironmentSource = std::variant<SkyColors, std::string, std::shared_ptr<const LinearImage>, ClearSky>;

/// Draws cells of a grid over the picture, each as often as it is listed. A sun is too small for the grid, so its
/// texels are listed themselves, as peaks. A draw is spread around such a texel just as lookups spread its light.
struct DirectionTable {
  static constexpr int most_entries = 1 << 16;

  int width = 0;
  int height = 0;
  /// Row << 16 | column, along a Hilbert curve, so that numbers that are spread evenly give directions that are too.
  /// Empty if nothing is worth drawing.
  std::vector<std::int32_t> cells;
  std::vector<float> pdfs;  ///< By cell, for each unit of u times v. It leaves out the peaks.

  /// `cells` is cut into so many runs of equal length, which a surface weighs by how squarely it faces them.
  static constexpr int run_count = 32;
  struct Run {
    Float3 mean;         ///< Of its directions.
    float least_weight;  ///< For those of them that lie elsewhere, and for a coat that has another normal.
  };
  std::array<Run, run_count> runs{};

  int peak_entries = 0;  ///< So many of `cells`, from the first, are texels.
  /// A texel is listed as often as the sum of its channels, in the map's units, times its row's rate, rounded down. So
  /// the pdf of the peaks needs no table.
  std::vector<float> row_rates;
  float least_listings = 0;  ///< With fewer, a texel is no peak.
};

struct EnvironmentMap {
  /// Level 0 is the picture. Level n is what a GGX lobe of roughness n / `roughest` makes of it, so the last is what a
  /// matte surface does.
  static constexpr int roughest = 6;
  static constexpr int mantissa_bits = 9;

  /// Builds on the calling thread's task arena.
  EnvironmentMap(EnvironmentSource made_from, const LinearImage& picture);

  EnvironmentSource source;
  /// Three mantissas and, in the top five bits, their exponent. A row has the other end's texel at each of its ends.
  std::vector<std::int32_t> texels;
  float unit = 1;                                              ///< Of a mantissa whose exponent is 0.
  std::array<std::int32_t, 16> starts{}, widths{}, heights{};  ///< By level.

  float mean = 0;  ///< Of all directions and channels.
  float peak = 1e-12F;
  float on_floor = 0;  ///< What a white floor shows under it.
  DirectionTable
      bright;  ///< The light above the mean. Sampling the BSDF finds the rest better (Karlík and others 2019).
  DirectionTable floor;  ///< The light by what it gives a floor.
};

/// The direction through the middle of a texel.
Float3 texel_direction(Size size, int x, int y);

}  // namespace raydial::inline lights
