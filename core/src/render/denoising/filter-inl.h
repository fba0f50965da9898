// The built-in denoiser's work on a block, and the fade that ends the work of both denoisers.
#pragma once

#include "render/denoising/shrink-inl.h"
#include "render/denoising/stage-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

HWY_INLINE void store_layer(const NoisyPicture& picture, const Vector& light, TileColors& tile, int packet) {
  picture.layer == Layer::alpha ? store_alpha(1.0F - light.x, tile, packet) : store_colors(light, tile, packet);
}

HWY_NOINLINE void filter(Pyramid& pyramid, const Block& whole, Sheet& sheet, std::span<TileColors> smooth) {
  const NoisyPicture& picture = pyramid.picture;
  const Block block = pyramid.noisy_part(whole);
  if (whole.level == 0) {
    for_each_tile(picture, whole, 0, [&](int tile, int left, int top) HWY_ATTR {
      if (block.holds(whole.x + left, whole.y + top)) return;
      for (int i = 0; i < max_packets; ++i) store_layer(picture, read_light(picture, tile, i).light, smooth[tile], i);
    });
  }
  if (block.width <= 0 || block.height <= 0) return;
  load_block(pyramid, block, sheet);
  for (int index = 0; index < stage_count; ++index) {
    Stage(pyramid, block, sheet, index, render::denoising::trained_weights).run();
  }
  if (block.level > 0) return store_in_level(sheet, block, pyramid.levels[block.level]);
  store_in_tiles(sheet, block, picture, smooth);
}

/// The pixels that can have no noise: a backdrop with no floor before it, what is not there, and solid alpha.
HWY_INLINE Mask is_exact(const NoisyPicture& picture, int tile, int packet, const NoisyLight& noisy) {
  const TileGuides& guides = picture.guides[tile];
  Float hits = load_alpha(guides.albedo, packet);
  Mask is_empty = equal(hits, 0.0F);
  Mask is_black = equal(largest(noisy.light), 0.0F);
  if (picture.layer == Layer::alpha) {
    return (equal(hits, static_cast<float>(guides.samples)) & is_black) |
           (is_empty & equal(noisy.light.x, 1.0F) & mask_of(!picture.has_floor));
  }
  return is_empty & (picture.has_alpha ? is_black : equal(noisy.variance, 0.0F) & mask_of(!picture.has_floor));
}

// If the film is off by its variance, and the two pictures differ by more, the rest is the denoiser's own error. The
// best blend then gives it the share variance / difference², as James and Stein shrink an estimate. Both are summed
// over four by four pixels.
HWY_NOINLINE void fade(const NoisyPicture& picture, int tile, TileColors& smooth) {
  constexpr int window_packets = 16 / lanes;
  constexpr float benefit_of_doubt = 2;
  // A few samples may all have missed a rare path, and so understate their variance.
  const auto samples = static_cast<float>(picture.samples);
  const float unseen = std::pow(8 / samples, 3.0F) + (picture.knows_variance(tile) ? 0 : 0.25F / samples);
  for (int first = 0; first < max_packets; first += window_packets) {
    std::array<NoisyLight, window_packets> noisy;
    std::array<Vector, window_packets> changes;
    Float variance = 0.0F, difference = 0.0F;
    for (int i = 0; i < window_packets; ++i) {
      noisy[i] = read_light(picture, tile, first + i);
      Vector light = picture.layer == Layer::alpha ? grey(clamp(1.0F - load_alpha(smooth, first + i), 0.0F, 1.0F))
                                                   : load_colors(smooth, first + i);
      changes[i] = only(~is_exact(picture, tile, first + i, noisy[i]), light - noisy[i].light);
      // Relative to the light, or one bright pixel would decide for all.
      Float scale = squared(1.0F / (mean(light) + mean(noisy[i].light) + 1e-15F));
      variance = variance + min(noisy[i].variance * scale, 1.0F) + unseen;
      difference = mul_add(squared(mean(changes[i])), scale, difference);
    }
    const auto total = [](Float value) HWY_ATTR { return Float(hn::SumOfLanes(FloatTag(), value.raw)); };
    Float share = min(total(variance) * benefit_of_doubt / (total(difference) + 1e-20F), 1.0F);
    for (int i = 0; i < window_packets; ++i) {
      store_layer(picture, mul_add(changes[i], share, noisy[i].light), smooth, first + i);
    }
  }
}

constexpr render::denoising::FilterKernels filter_kernels{shrink, filter, fade};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
