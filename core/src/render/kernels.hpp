// The SIMD code of one instruction set.
#pragma once

#include <memory>
#include <raydial/render.hpp>

#include "integrators/tracer.hpp"

namespace raydial::render {

/// How sums of samples become 8-bit pixels.
struct ToneMap {
  float exposure = 1;  ///< As a factor.
  Transfer transfer = Transfer::linear;
  bool has_alpha = false;
};

struct Kernels {
  std::unique_ptr<Tracer> (*make_tracer)();
  void (*accumulate)(const TileColors& sample, bool has_alpha, TileColors& sum);
  /// Writes `tile_side` rows that lie `stride` pixels apart.
  void (*tone_map)(const TileColors& sum, int samples, const ToneMap& how, Pixel* out, std::size_t stride);
  std::size_t hit_bytes;
  std::size_t shadow_bytes;
};

/// Nothing if this CPU or this build lacks the instruction set.
std::optional<Kernels> find_kernels(Simd simd);

}  // namespace raydial::render
