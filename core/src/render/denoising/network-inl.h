// Runs a network on a batch of pixels.
#pragma once

#include "render/denoising/features-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

template <int layer>
HWY_NOINLINE void run_layer(const float* network, const Batch<layer_widths[layer]>& inputs,
                            Batch<layer_widths[layer + 1]>& outputs) {
  constexpr int input_count = layer_widths[layer];
  constexpr std::ptrdiff_t output_count = layer_widths[layer + 1];
  constexpr int at_once = 6;  // Their sums fill the registers of AVX2.
  static_assert(output_count % at_once == 0 && batch_packets == 2);
  const float* weights = network + first_weight_of_layer(layer);
  for (int first = 0; first < output_count; first += at_once) {
    std::array<Float, at_once> left, right;
    HWY_UNROLL(6)
    for (int o = 0; o < at_once; ++o) left[o] = right[o] = weights[input_count * output_count + first + o];
    for (int i = 0; i < input_count; ++i) {
      Float left_input = inputs[i][0], right_input = inputs[i][1];
      HWY_UNROLL(6)
      for (int o = 0; o < at_once; ++o) {
        Float weight = weights[i * output_count + first + o];
        left[o] = mul_add(left_input, weight, left[o]);
        right[o] = mul_add(right_input, weight, right[o]);
      }
    }
    // The hidden layers are rectified. The last is kept within what `rough_exp2` takes, with room to spare.
    Float least = layer < 2 ? 0.0F : -24.0F;
    HWY_UNROLL(6)
    for (int o = 0; o < at_once; ++o) {
      outputs[first + o][0] = layer < 2 ? max(left[o], least) : clamp(left[o], least, -least);
      outputs[first + o][1] = layer < 2 ? max(right[o], least) : clamp(right[o], least, -least);
    }
  }
}

struct Activations {
  Batch<feature_count> features;
  Batch<hidden_count> first, second;
  Batch<choice::count> choices;

  /// From the features.
  HWY_INLINE void run(const float* network) {
    run_layer<0>(network, features, first);
    run_layer<1>(network, first, second);
    run_layer<2>(network, second, choices);
  }
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
