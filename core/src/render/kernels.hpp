// The SIMD code of one instruction set.
#pragma once

#include <memory>
#include <raydial/render.hpp>

#include "integrators/tracer.hpp"
#include "render/denoising/pyramid.hpp"
#include "render/motion/gains.hpp"
#include "render/motion/upscaling.hpp"
#include "render/tone_map.hpp"

namespace raydial::render {

struct Kernels {
  denoising::FilterKernels denoiser;
  std::unique_ptr<Tracer> (*make_tracer)();
  void (*accumulate)(const TileColors& sample, bool has_alpha, TileColors& sum);
  /// Writes `tile_side` rows that lie `stride` pixels apart.
  void (*tone_map)(const TileColors& sum, int samples, const ToneMap& how, Pixel* out, std::size_t stride);
  MotionKernels motion;
  UpscaleKernels upscale;
  std::size_t hit_bytes;
  std::size_t shadow_bytes;
  /// What `tone_map` would round to 8 bits: levels from 0 to 1, with straight alpha.
  void (*levels)(const TileColors& sum, int samples, const ToneMap& how, TileColors& out);
};

/// Nothing if this CPU or this build lacks the instruction set.
std::optional<Kernels> find_kernels(Simd simd);

}  // namespace raydial::render
