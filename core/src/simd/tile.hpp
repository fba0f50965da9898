// A tile is the unit of work: its rays go through each stage together, as one wave.
#pragma once

#include "simd/float3.hpp"

namespace raydial::inline simd {

constexpr int tile_side = 16;
constexpr int tile_pixels = tile_side * tile_side;

/// Pixels lie in 4x4 blocks, four to a quadrant, so that any packet and any quarter of a wave is compact.
constexpr int tile_x(int slot) { return (slot & 3) | ((slot >> 2) & 4) | ((slot >> 3) & 8); }
constexpr int tile_y(int slot) { return ((slot >> 2) & 3) | ((slot >> 3) & 4) | ((slot >> 4) & 8); }
constexpr int tile_slot(int x, int y) {
  return (x & 3) | ((y & 3) << 2) | ((x & 4) << 2) | ((y & 4) << 3) | ((x & 8) << 3) | ((y & 8) << 4);
}

/// A tile's colours, by slot.
struct alignas(64) TileColors {
  std::array<std::array<float, tile_pixels>, 3> channels;
  std::array<float, tile_pixels> alpha;  ///< Only filled if the background is transparent.

  [[nodiscard]] Float3 at(int slot) const { return {channels[0][slot], channels[1][slot], channels[2][slot]}; }
  void set(int slot, Float3 color) {
    for (int c = 0; c < 3; ++c) channels[c][slot] = color[c];
  }
};

}  // namespace raydial::inline simd
