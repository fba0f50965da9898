// What the kernels of `Upscaler` work on.
#pragma once

#include <raydial/image.hpp>

#include "integrators/tracer.hpp"

namespace raydial::render {

struct SmallPixel {
  static constexpr float steps_in_pixel = 16;

  std::int32_t color;
  std::int32_t low, high;  ///< The bounds of its own and its neighbours' colours. The alpha of `low` is the gloss.
  /// To where it was in the last frame, in steps of that one's pixels: two numbers of 16 bits, each 2^15 too large.
  std::int32_t motion;
};

struct Upscaling {
  const Image* small = nullptr;
  FlatCamera camera;                ///< The small frame's.
  std::array<float, 2> offset{};    ///< Of its samples from the middles of its pixels.
  const float* nearness = nullptr;  ///< One over the depth, and 0 for the backdrop. Its lowest byte is the gloss.
  int stride = 0;
  SmallPixel* pixels = nullptr;
  const Image* last = nullptr;  ///< May be null.
  FlatCamera last_camera;
  float new_share = 1;    ///< Of a pixel that a sample lies right on.
  float gloss_share = 0;  ///< Of a mirror's colour, that must be new.
  Image* large = nullptr;
};

/// In the order of their use.
struct UpscaleKernels {
  void (*note_nearness)(const TileSketch& sketch, float* first, int stride);
  void (*survey_row)(const Upscaling& how, int y);
  void (*enlarge_row)(const Upscaling& how, int y);
};

}  // namespace raydial::render
