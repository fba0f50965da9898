#include "compare/pixels/palette.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numbers>

#include "compare/pixels/viewpoint.hpp"

namespace raydial::compare {
namespace {

constexpr int hue_steps = 24;
using Hues = std::bitset<hue_steps>;  ///< Round the colour wheel, from red.

Hues hues_in(const Image& picture) {
  constexpr int points = 16'000;
  constexpr int least_chroma = 16;  // In levels.
  constexpr double least_saturation = 0.25, least_share = 0.001;
  const Image some = Lattice({0, 0, picture.size}, points).sample(picture);
  std::array<int, hue_steps> counts{};
  for (const Pixel pixel : some.pixels) {
    const auto [low, high] = std::minmax({pixel.r, pixel.g, pixel.b});
    if (high - low <= std::max<double>(least_chroma, least_saturation * high)) continue;
    const double angle = std::atan2(std::numbers::sqrt3 * (pixel.g - pixel.b), 2 * pixel.r - pixel.g - pixel.b);
    ++counts.at(std::lround((angle / (2 * std::numbers::pi) + 1) * hue_steps) % hue_steps);
  }
  Hues hues;
  for (int i = 0; i < hue_steps; ++i) hues[i] = counts.at(i) > least_share * static_cast<double>(some.pixels.size());
  return hues;
}

/// Gamma and coloured lights move a hue by a step or so.
Hues with_neighbours(Hues hues) {
  return hues | hues << 1 | hues >> 1 | hues << (hue_steps - 1) | hues >> (hue_steps - 1);
}

/// How many of red, yellow, green, cyan, blue and magenta.
std::size_t count_named(Hues hues) {
  constexpr int names = 6, steps_in_a_name = hue_steps / names;
  std::bitset<names> named;
  for (int i = 0; i < hue_steps; ++i) {
    if (hues[i]) named.set((i + steps_in_a_name / 2) / steps_in_a_name % names);
  }
  return named.count();
}

}  // namespace

bool share_a_palette(const Image& a, const Image& b) {
  constexpr std::size_t several = 3, most_strays = 2;
  const Hues first = hues_in(a);
  const Hues second = hues_in(b);
  const Hues strays = (first & ~with_neighbours(second)) | (second & ~with_neighbours(first));
  return count_named(first & ~strays) >= several && strays.count() <= most_strays;
}

}  // namespace raydial::compare
