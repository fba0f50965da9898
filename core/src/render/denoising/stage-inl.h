// One pass of the filter over a block: it describes the light, asks the network, and takes the means.
#pragma once

#include "render/denoising/network-inl.h"
#include "render/denoising/taps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

class Stage {
 public:
  Stage(const Pyramid& pyramid, const Block& block, Sheet& sheet, int index, const Weights& weights)
      : plan(stage_plans[index]),
        network(&weights[first_weight_of(block.level, index)]),
        block_(block),
        sheet_(sheet),
        inside_(pyramid, block),
        setting_(setting_of(pyramid, block.level)) {}

  /// The sheet must be loaded, and have been through the earlier stages.
  HWY_NOINLINE void run() const {
    if (plan.source == plane::light) describe_coarse_level();
    // Each step lags as far behind the one before as it reaches, so that the rows are still in the CPU's cache.
    const int margin = plan.margin + plan.reach;
    for (int y = -margin - 1; y <= block_.height + margin; ++y) {
      describe_row(y, margin + 1);
      if (y - 1 >= -margin) choose_row(y - 1, margin);
      if (y - 1 - plan.reach >= -plan.margin) filter_row(y - 1 - plan.reach);
    }
  }

  [[nodiscard]] HWY_INLINE Pixels at(int x, int y) const { return {sheet_.at(x, y)}; }
  [[nodiscard]] HWY_INLINE Pixels coarse_at(int x, int y) const { return {sheet_.coarse_at(x, y >> 1)}; }
  [[nodiscard]] HWY_INLINE WeightedMean mean_at(int x, int y) const {
    return {at(x, y), coarse_at(x, y), {x, y}, plan};
  }

  HWY_INLINE void ask_network(int x, int y, Activations& activations) const {
    for (int i = 0; i < batch_packets; ++i, x += lanes) {
      find_features(at(x, y), coarse_at(x, y), {x, y}, setting_, i, activations.features);
    }
    activations.run(network);
  }

  const StagePlan& plan;
  const float* network;

 private:
  HWY_NOINLINE void describe_coarse_level() const {
    for (int row = -Sheet::coarse_apron; row < (block_.height + 1) / 2 + Sheet::coarse_apron; ++row) {
      for (int x = -2 * Sheet::coarse_apron; x <= block_.width + 2 * Sheet::coarse_apron; x += lanes) {
        Pixels pixels{sheet_.coarse_at(x, row)};
        describe_light(pixels, plane::result, setting_.key);
        pixels.set(plane::guess, pixels[plane::stops]);
      }
    }
  }

  HWY_NOINLINE void describe_row(int y, int margin) const {
    for (int x = -margin; x < block_.width + margin; x += lanes) {
      Pixels pixels = at(x, y);
      describe_light(pixels, plan.source, setting_.key);
      Float brightness = mul_add(mean(pixels.three(plan.source)), 1 / setting_.key, darkest_share);
      pixels.set(plane::brightness, log2(brightness));
      if (plan.source != plane::light) continue;
      pixels.set(plane::raw_stops, pixels[plane::stops]);
      pixels.set(plane::raw_level, brightness / mean(pixels.three(plane::albedo)));
      const CoarseOffset offset(x, y);
      Float enlarged = 0.0F;
      HWY_UNROLL(9)
      for (int i = 0; i < 9; ++i) {
        Pixels coarse = coarse_at(x, y).coarse_beside(i % 3 - 1, i / 3 - 1);
        enlarged = mul_add(coarse[plane::stops], offset.share(i % 3 - 1, i / 3 - 1), enlarged);
      }
      pixels.set(plane::coarse_stops, enlarged);
    }
  }

  HWY_NOINLINE void choose_row(int y, int margin) const {
    Activations activations;
    for (int first = -margin; first < block_.width + margin; first += batch_lanes) {
      ask_network(first, y, activations);
      for (int i = 0, x = first; i < batch_packets; ++i, x += lanes) {
        Pixels pixels = at(x, y);
        for (int c = 0; c < choice::correction; ++c) pixels.set(plane::choices + c, activations.choices[c][i]);
        pixels.set(plane::guess, pixels[plane::stops] + activations.choices[choice::correction][i]);
        Mask is_inside = first_lanes(inside_.right - x) & ~first_lanes(inside_.left - x) &
                         mask_of(y >= inside_.top && y < inside_.bottom);
        pixels.set(plane::trust, select(is_inside, activations.choices[choice::trust][i], -100.0F));
      }
    }
  }

  HWY_NOINLINE void filter_row(int y) const {
    for (int x = -plan.margin; x < block_.width + plan.margin; x += lanes) {
      at(x, y).set(plan.target, mean_at(x, y).light());
    }
  }

  Block block_;
  Sheet& sheet_;
  Inside inside_;
  Setting setting_;
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
