// Square grids of weights, and tables that draw their cells with one lookup.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

namespace raydial::inline integrators {

/// The cell that lies so far along a Z curve through one square after another.
inline int cell_along_curve(int index, int side) {
  int cell = index & -(side * side);
  for (int bit = 0; (1 << bit) < side; ++bit) {
    cell += ((index >> (2 * bit) & 1) + (index >> (2 * bit + 1) & 1) * side) << bit;
  }
  return cell;
}

/// What was seen in one cell of a square is likely next to it as well.
inline void spread(std::span<const float> square, int side, std::span<float> wider) {
  constexpr float to_each_neighbour = 0.12F;
  const auto at = [&](int x, int y) { return square[std::clamp(y, 0, side - 1) * side + std::clamp(x, 0, side - 1)]; };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      wider[y * side + x] = at(x, y) + to_each_neighbour * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
    }
  }
}

inline double sum_of(std::span<const float> weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

/// Lists the cells by their weights, along the curve so that evenly spread numbers draw evenly spread cells. Adds the
/// probability of drawing each to `probabilities`. Some weight must be above 0.
inline void list_by_weight(std::span<const float> weights, int side, std::span<std::int32_t> draws,
                           std::span<float> probabilities) {
  const auto entries = static_cast<double>(draws.size());
  const double scale = entries / sum_of(weights);
  double so_far = 0;
  for (int index = 0, listed = 0; index < std::ssize(weights); ++index) {
    const int cell = cell_along_curve(index, side);
    for (so_far += weights[cell] * scale; listed + 0.5 < so_far; ++listed) {
      draws[listed] = cell;
      probabilities[cell] += static_cast<float>(1 / entries);
    }
  }
}

}  // namespace raydial::inline integrators
