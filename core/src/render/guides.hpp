// A rectangle of a picture with the noise-free channels whose edges a denoiser keeps.
#pragma once

#include "render/denoise.hpp"

namespace raydial::render {

/// One number for each pixel, row by row.
using Plane = std::vector<float>;

struct GuidedBlock {
  /// `tiles` counts in tiles, and may reach beyond the picture.
  GuidedBlock(Tracer& tracer, const Shot& shot, const Film& film, int samples, const Region& tiles);

  /// Hands on `light`, but for `margin` tiles all around.
  void deliver(int margin, const TileSink& sink) const;

  int width, height;
  std::array<Plane, 4> light;   ///< With alpha last.
  std::array<Plane, 3> albedo;  ///< Times alpha.
  std::array<Plane, 3> normal;
  Plane depth;   ///< 0 for the backdrop.
  Plane inside;  ///< 1 in the picture, and 0 beyond it.

 private:
  void for_each_tile(int margin, const std::function<void(int tile, std::size_t first_pixel)>& visit) const;

  const Shot& shot_;
  Region tiles_;
};

}  // namespace raydial::render
