// A sketch is the part of a path-traced picture that camera rays find with no noise. A pixel is then
// `known + guide × gain`, and only the gain, which is smooth, needs paths.
#pragma once

#include <bit>
#include <cstdint>

#include "simd/tile.hpp"

namespace raydial::inline integrators {

struct SketchStyle {
  /// The guide is the light of the surroundings as if nothing blocked it, and so has the highlights. In a room that
  /// would be far from true, and it is the albedo.
  bool is_open = false;
  float ambient = 1;    ///< The guide has the albedo times this, besides.
  int crisp_lamps = 0;  ///< So many of the first lamps have sharp shadows. Their light is known.
  bool operator==(const SketchStyle&) const = default;
};

/// A word holds the upper halves of two floats, which are good to a fifth of a percent.
inline float first_half(std::int32_t word) { return std::bit_cast<float>(word & ~0xFFFF); }
inline float second_half(std::int32_t word) { return std::bit_cast<float>(static_cast<std::uint32_t>(word) << 16); }

struct SketchPixel {
  Float3 known, guide, normal;
  float gloss;  ///< The share of the guide that changes as the eye moves, or `on_floor`.
  float depth;  ///< Along the camera's axis. 0 where there is only the backdrop, which is known.

  static constexpr float on_floor = -1;
};

struct alignas(64) TileSketch {
  /// The numbers of `SketchPixel` in their order, two to a word.
  std::array<std::array<std::int32_t, tile_pixels>, 5> words;
  std::array<float, tile_pixels> depth;
  bool has_surfaces = false;  ///< Otherwise only the first two words are filled.

  [[nodiscard]] SketchPixel at(int slot) const {
    const auto first = [&](int word) { return first_half(words[word][slot]); };
    const auto second = [&](int word) { return second_half(words[word][slot]); };
    const Float3 known{first(0), second(0), first(1)};
    if (!has_surfaces) return {known, {}, {}, 0, 0};
    return {known, {second(1), first(2), second(2)}, {first(3), second(3), first(4)}, second(4), depth[slot]};
  }
};

}  // namespace raydial::inline integrators
