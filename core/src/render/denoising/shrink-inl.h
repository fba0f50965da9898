// Fills the pyramid's levels, and finds on the way which tiles have noise.
#pragma once

#include "render/denoising/planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

/// Whether any four pixels in a square are twisted, as those of a ramp or of a straight soft edge are not.
HWY_INLINE bool has_grain(const TileInputs& inputs) {
  constexpr float unseen_twist = 0.005F;
  constexpr int below = tile_slot(0, 1);
  for (int slot = 0; slot < tile_pixels; slot += lanes) {
    const float* first = reinterpret_cast<const float*>(&inputs) + plane::light * tile_pixels + slot;
    const auto at = [&](int offset) HWY_ATTR {
      return load(first + offset) + load(first + offset + tile_pixels) + load(first + offset + 2 * tile_pixels);
    };
    // The square must lie within one of the tile's blocks of four by four.
    Mask fits = ~equal(count_from(slot) & 3, 3) & ~equal(count_from(slot) & (3 * below), 3 * below);
    if (any(fits & (abs(at(0) - at(1) - at(below) + at(below + 1)) > at(0) * unseen_twist))) return true;
  }
  return false;
}

/// A backdrop has no noise, nor has solid alpha. Where the floor's variance is not known, its grain must tell.
HWY_NOINLINE bool has_noise(const NoisyPicture& picture, int tile, const TileInputs& inputs) {
  constexpr float unseen_noise = 0.002F;
  const TileGuides& guides = picture.guides[tile];
  const bool is_alpha = picture.layer == Layer::alpha;
  const bool is_doubtful = picture.has_floor && !picture.knows_variance(tile) && (is_alpha || !picture.has_alpha);
  for (int i = 0; i < max_packets; ++i) {
    Float hits = load_alpha(guides.albedo, i);
    if (any((hits > 0.0F) & ~(equal(hits, static_cast<float>(guides.samples)) & mask_of(is_alpha)))) return true;
    NoisyLight noisy = read_light(picture, tile, i);
    if (any(noisy.variance > squared(mean(noisy.light) * unseen_noise))) return true;
  }
  return is_doubtful && has_grain(inputs);
}

/// What is not filtered keeps its own light.
HWY_INLINE void take_light_as_result(const Level& level, int y) {
  std::copy_n(level.row(plane::light, y), 3 * level.width, level.row(plane::result, y));
}

/// What the sum of four pixels is multiplied by. Their mean has a quarter of their variance.
constexpr float quarter_of(int plane) { return plane >= plane::variance ? 1 / 16.0F : 1 / 4.0F; }

HWY_NOINLINE void shrink_film(Pyramid& pyramid, int tile_row) {
  alignas(64) TileInputs inputs;
  for (int column = 0; column < pyramid.picture.columns; ++column) {
    const int tile = tile_row * pyramid.picture.columns + column;
    read_tile(pyramid.picture, tile, inputs);
    pyramid.is_noisy[tile] = has_noise(pyramid.picture, tile, inputs) ? 1 : 0;
    for (int p = 0; p < plane::inputs; ++p) {
      for (int y = 0; y < band_height; ++y) {
        float* to = pyramid.levels[1].row(p, tile_row * band_height + y) + std::ptrdiff_t{column} * band_height;
        const float* row = &inputs[p][tile_slot(0, 2 * y)];
        HWY_UNROLL(8)
        for (int x = 0; x < band_height; ++x) {
          const float* from = row + tile_slot(2 * x, 0);
          to[x] = (from[0] + from[1] + (from[tile_slot(0, 1)] + from[tile_slot(1, 1)])) * quarter_of(p);
        }
      }
    }
  }
  for (int y = 0; y < band_height; ++y) take_light_as_result(pyramid.levels[1], tile_row * band_height + y);
}

HWY_NOINLINE void shrink(Pyramid& pyramid, int level, int band) {
  if (level == 1) return shrink_film(pyramid, band);
  const Level& large = pyramid.levels[level - 1];
  const Level& small = pyramid.levels[level];
  for (int y = band * band_height; y < std::min((band + 1) * band_height, small.height); ++y) {
    for (int p = 0; p < plane::inputs; ++p) {
      const float* upper = large.row(p, 2 * y);
      const float* lower = large.row(p, std::min(2 * y + 1, large.height - 1));
      float* to = small.row(p, y);
      for (int x = 0, left = 0; x < small.width; ++x, left += 2) {
        const int right = std::min(left + 1, large.width - 1);
        to[x] = (upper[left] + upper[right] + (lower[left] + lower[right])) * quarter_of(p);
      }
    }
    take_light_as_result(small, y);
  }
}

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
