// The networks that choose the filter's widths. tools/denoiser trains them.
#pragma once

#include <array>

namespace raydial::render::denoising {

/// The ways in which two pixels can differ.
namespace difference {
enum : int { normal, nearness, albedo, guess, stops, tint, count };
}

/// What a network says of a pixel, in stops.
namespace choice {
enum : int {
  strictness = 0,  ///< What each difference costs a neighbour.
  coarse_strictness = strictness + difference::count,
  narrowness = coarse_strictness + difference::count,  ///< What distance costs it.
  coarse_weight,
  raw_weight,
  texture,     ///< How far the light follows the albedo.
  correction,  ///< From `plane::stops` to `plane::guess`.
  trust,
  count
};
}

constexpr int feature_count = 32;
constexpr int hidden_count = 24;

/// Each layer has a row of weights for each input, and then a row of biases.
constexpr std::array layer_widths{feature_count, hidden_count, hidden_count, int{choice::count}};

constexpr int first_weight_of_layer(int layer) {
  return layer == 0 ? 0 : first_weight_of_layer(layer - 1) + (layer_widths[layer - 1] + 1) * layer_widths[layer];
}

constexpr int weights_in_network = first_weight_of_layer(3);
constexpr int stage_count = 2;

/// Each stage has one network for the full size, and one for all smaller levels.
constexpr int first_weight_of(int level, int stage) {
  return ((level > 0 ? stage_count : 0) + stage) * weights_in_network;
}

using Weights = std::array<float, std::size_t{2} * stage_count * weights_in_network>;

extern const Weights trained_weights;

}  // namespace raydial::render::denoising
