// The chain rule through one stage of the filter. What the network is told counts as given, and so do the guides.
#pragma once

#include "render/denoising/stage-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

/// The slope of the loss by each weight, lane by lane.
using WeightSlopes = std::vector<Float>;

/// `slopes` is laid out as the stage's own sheet is, and holds the slope of the loss by each number in there.
class StageGradient {
 public:
  StageGradient(const Stage& stage, const Block& block, Sheet& slopes)
      : stage_(stage), block_(block), slopes_(slopes) {}

  /// From the stage's target to its source, the coarse level's result, and the network's weights.
  void run(Float* weight_slopes) {
    const StagePlan& plan = stage_.plan;
    for (int y = -plan.margin; y < block_.height + plan.margin; ++y) {
      for (int x = -plan.margin; x < block_.width + plan.margin; x += lanes) through_taps(x, y);
    }
    const int margin = plan.margin + plan.reach;
    // The rows beyond these count for little.
    for (int y = 0; y < block_.height; ++y) {
      batches_.resize((block_.width + 2 * margin + batch_lanes - 1) / batch_lanes);
      for (int i = 0; i < std::ssize(batches_); ++i) through_network(i * batch_lanes - margin, y, batches_[i]);
      add_to_weights<0>(&Activations::features, &Activations::first, weight_slopes);
      add_to_weights<1>(&Activations::first, &Activations::second, weight_slopes);
      add_to_weights<2>(&Activations::second, &Activations::choices, weight_slopes);
    }
  }

 private:
  struct Traced {
    Activations values, slopes;
  };

  static HWY_INLINE void add(const Pixels& to, int plane, Float slope) { to.set(plane, to[plane] + slope); }

  static constexpr float per_stop = std::numbers::ln2_v<float>;

  template <int... kinds, int count>
  static HWY_INLINE void through_differences(const Pixels& own, const Likeness& likeness, const Taps<count>& taps,
                                             const std::array<Float, std::size_t{count}>& by_stops,
                                             const Pixels& slopes) {
    std::array<Float, difference::count> sums;
    ((sums[kinds] = 0.0F), ...);
    for (int i = 0; i < count; ++i) {
      ((sums[kinds] = mul_add(by_stops[i], likeness.difference_from<kinds>(taps.middle, taps.steps[i]), sums[kinds])),
       ...);
    }
    (add(slopes, plane::choices + taps.strictness + kinds,
         sums[kinds] * chosen(own, taps.strictness + kinds) * -per_stop),
     ...);
  }

  /// `by` has the slopes by the three sums. `middle` is among the slopes what the taps' own is in the sheet.
  template <int count>
  static HWY_INLINE void through_level(const Pixels& own, const Likeness& likeness, const Taps<count>& taps,
                                       const std::array<Float, std::size_t{count}>& weights, const TapSums& by,
                                       const Pixels& slopes, const Pixels& middle) {
    std::array<Float, count> by_stops;
    for (int i = 0; i < count; ++i) {
      by_stops[i] = through_weight({taps.middle.first + taps.steps[i].offset}, taps.light, weights[i], by);
    }
    for (int i = 0; i < count && taps.light != plane::light; ++i) {
      Pixels other{middle.first + taps.steps[i].offset};
      other.set(taps.light, mul_add(by.light, weights[i], other.three(taps.light)));
    }
    through_differences<difference::normal, difference::albedo>(own, likeness, taps, by_stops, slopes);
    through_differences<difference::guess, difference::stops, difference::tint>(own, likeness, taps, by_stops, slopes);
    through_differences<difference::nearness>(own, likeness, taps, by_stops, slopes);
    Float price = chosen(own, taps.strictness + difference::guess) * 2.0F;
    Float by_correction = 0.0F, by_all = 0.0F;
    for (int i = 0; i < count; ++i) {
      const Step& step = taps.steps[i];
      Float by_guess = by_stops[i] * price * (Pixels{taps.middle.first + step.offset}[plane::guess] - likeness.guess);
      by_correction = by_correction + by_guess;
      by_all = mul_add(by_stops[i], count == coarse_count ? 1.0F : step.squared_length, by_all);
      if (count == coarse_count) continue;
      add({middle.first + step.offset}, plane::choices + choice::correction, -by_guess);
      add({middle.first + step.offset}, plane::choices + choice::trust, by_stops[i]);
    }
    add(slopes, plane::choices + choice::correction, by_correction);
    if (count == coarse_count) return add(slopes, plane::choices + choice::coarse_weight, by_all);
    add(slopes, plane::choices + choice::narrowness, by_all * chosen(own, choice::narrowness) * -per_stop);
  }

  /// The slope by a tap's weight in stops.
  static HWY_INLINE Float through_weight(const Pixels& tap, int light, Float weight, const TapSums& by) {
    return (dot(by.light, tap.three(light)) + dot(by.albedo, tap.three(plane::albedo)) + by.weight) *
           (weight * per_stop);
  }

  HWY_NOINLINE void through_taps(int x, int y) {
    Pixels own = stage_.at(x, y);
    Pixels slopes{slopes_.at(x, y)};
    Vector by_result = slopes.three(stage_.plan.target);
    WeightedMean taken = stage_.mean_at(x, y);
    const TapSums& sums = taken.sums;
    Float texture = taken.texture;
    Float each = 1.0F / sums.weight;
    Vector ratio = own.three(plane::albedo) / sums.albedo;
    TapSums by{by_result * mix(grey(each), ratio, texture), -(by_result * (sums.light / sums.albedo) * ratio * texture),
               -dot(by_result, sums.light * each) * each * (1.0F - texture)};
    add(slopes, plane::choices + choice::texture,
        dot(by_result, sums.light * (ratio - grey(each))) * texture * (1.0F - texture) * per_stop);
    add(slopes, plane::choices + choice::raw_weight, through_weight(own, plane::light, taken.raw_weight, by));
    Likeness likeness(own);
    through_level(own, likeness, taken.neighbours, taken.neighbour_weights, by, slopes, slopes);
    CoarseOffset offset(x, y);
    likeness.tangent.move_by(-offset.x, -offset.y);
    through_level(own, likeness, taken.coarse, taken.coarse_weights, by, slopes, {slopes_.coarse_at(x, y >> 1)});
  }

  HWY_NOINLINE void through_network(int x, int y, Traced& batch) const {
    // A choice that no longer matters would otherwise drift to where it is clamped.
    constexpr float free_range = 14;
    constexpr float pull = 1e-6F;
    stage_.ask_network(x, y, batch.values);
    for (int i = 0; i < batch_packets; ++i) {
      Pixels slopes{slopes_.at(x + i * lanes, y)};
      for (int c = 0; c < choice::count; ++c) {
        Float value = batch.values.choices[c][i];
        batch.slopes.choices[c][i] =
            mul_add(value - clamp(value, -free_range, free_range), pull, slopes[plane::choices + c]);
      }
    }
    through_layer<2>(batch.slopes.choices, batch.values.second, batch.slopes.second);
    through_layer<1>(batch.slopes.second, batch.values.first, batch.slopes.first);
  }

  template <int layer>
  HWY_NOINLINE void through_layer(const Batch<layer_widths[layer + 1]>& by_outputs, const Batch<hidden_count>& inputs,
                                  Batch<hidden_count>& by_inputs) const {
    constexpr int outputs = layer_widths[layer + 1];
    constexpr int at_once = 6;
    const float* weights = stage_.network + first_weight_of_layer(layer);
    for (int first = 0; first < hidden_count; first += at_once) {
      std::array<Float, std::size_t{2} * at_once> sums;
      HWY_UNROLL(12)
      for (Float& sum : sums) sum = 0.0F;
      for (int o = 0; o < outputs; ++o) {
        HWY_UNROLL(12)
        for (int k = 0; k < 2 * at_once; ++k) {
          sums[k] = mul_add(by_outputs[o][k % 2], weights[(first + k / 2) * outputs + o], sums[k]);
        }
      }
      HWY_UNROLL(12)
      for (int k = 0; k < 2 * at_once; ++k) {
        by_inputs[first + k / 2][k % 2] = only(inputs[first + k / 2][k % 2] > 0.0F, sums[k]);
      }
    }
  }

  template <int layer>
  HWY_NOINLINE void add_to_weights(Batch<layer_widths[layer]> Activations::*inputs,
                                   Batch<layer_widths[layer + 1]> Activations::*outputs, Float* weight_slopes) const {
    constexpr int input_count = layer_widths[layer];
    constexpr int output_count = layer_widths[layer + 1];
    constexpr int at_once = 6;
    Float* slopes = weight_slopes + first_weight_of_layer(layer);
    for (int o = 0; o < output_count; o += at_once) {
      for (int i = 0; i < input_count; i += 2) {
        std::array<Float, std::size_t{2} * at_once> sums;
        HWY_UNROLL(12)
        for (int k = 0; k < 2 * at_once; ++k) sums[k] = slopes[(i + k % 2) * output_count + o + k / 2];
        for (const Traced& batch : batches_) {
          for (int packet = 0; packet < batch_packets; ++packet) {
            HWY_UNROLL(12)
            for (int k = 0; k < 2 * at_once; ++k) {
              sums[k] = mul_add((batch.values.*inputs)[i + k % 2][packet], (batch.slopes.*outputs)[o + k / 2][packet],
                                sums[k]);
            }
          }
        }
        HWY_UNROLL(12)
        for (int k = 0; k < 2 * at_once; ++k) slopes[(i + k % 2) * output_count + o + k / 2] = sums[k];
      }
    }
    for (int o = 0; o < output_count; ++o) {
      Float& bias = slopes[input_count * output_count + o];
      for (const Traced& batch : batches_) bias = bias + (batch.slopes.*outputs)[o][0] + (batch.slopes.*outputs)[o][1];
    }
  }

  const Stage& stage_;
  Block block_;
  Sheet& slopes_;
  std::vector<Traced> batches_;
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
