// The glow that a lens spreads around what is bright. It moves light and adds none.
#pragma once

#include "render/light_pyramid.hpp"

namespace raydial::render {

/// Equal parts of blurs from a hundredth to a quarter of the picture's shorter side, so that it looks the same at any
/// size. Alpha stays as it is, and the glow stays where there is some.
class Glow {
 public:
  Glow(LightPyramid pyramid, const Shot& shot, int samples);

  /// For the tile in this column and row of the shot.
  void mix(int column, int row, const TileColors& sum, TileColors& mixed) const;

 private:
  LightCells blurred_;  ///< Means, and not sums.
  float share_;
  float samples_;
  bool has_alpha_;
};

}  // namespace raydial::render
