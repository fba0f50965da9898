// What a denoiser knows of a tile besides its light.
#pragma once

#include "simd/tile.hpp"

namespace raydial::inline integrators {

/// More would hardly change the guides.
constexpr int most_guide_samples = 64;

/// Sums over samples, by slot. The surface that counts is the first rough one, which may be seen in a mirror or through
/// glass.
struct TileGuides {
  using Sums = std::array<float, tile_pixels>;

  TileColors albedo;  ///< With what glows and with the backdrop, both dimmed to 1 at most. Its alpha counts the hits.
  TileColors normal;  ///< Its alpha is 1 over the distance to the first hit.
  Sums albedo_squares;
  Sums gloss;  ///< The share of the albedo that is not diffuse.
  // Of the film's own samples, for their variance.
  Sums light_squares;
  Sums alpha_squares;
  int samples;  ///< In all but the last two.
  int squared_samples;
};

}  // namespace raydial::inline integrators
