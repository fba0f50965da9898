#include "image/srgb.hpp"

#include <array>
#include <cmath>

namespace raydial::image {

double srgb_to_linear(double level) {
  return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

Color srgb_to_linear(const Color& levels) {
  return {srgb_to_linear(levels.r), srgb_to_linear(levels.g), srgb_to_linear(levels.b)};
}

float byte_to_linear(std::uint8_t level) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(srgb_to_linear(i / 255.0));
    return values;
  }();
  return table[level];
}

}  // namespace raydial::image
