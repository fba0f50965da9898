// The rows and columns of an equirectangular picture.
#pragma once

#include <algorithm>
#include <numbers>

namespace raydial::inline lights {

constexpr float half_turn = std::numbers::pi_v<float>;

/// From straight up.
inline float row_angle(int y, int height) {
  return half_turn * (static_cast<float>(y) + 0.5F) / static_cast<float>(height);
}

/// A length is cut into `count` parts, and into `from_count` others. Calls `visit(other, share)` for the others that
/// make up one part.
void for_each_covered(int index, int count, int from_count, const auto& visit) {
  const double scale = static_cast<double>(from_count) / count;
  for (int i = static_cast<int>(index * scale); i < from_count && i < (index + 1) * scale; ++i) {
    visit(i, static_cast<float>((std::min(i + 1.0, (index + 1) * scale) - std::max<double>(i, index * scale)) / scale));
  }
}

}  // namespace raydial::inline lights
