// How long a renderer takes to come within 5% RMS of its own converged Cornell box.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <vector>

namespace convergence {

constexpr int side = 512;
/// The error is measured on these, spread evenly down the picture: converging all of it is slow.
constexpr int strips = 8;
constexpr int strip_height = 4;

constexpr int strip_top(int strip) { return (2 * strip + 1) * side / (2 * strips); }

using Strips = std::vector<float>;

/// As a share of the mean. Values are clipped at white, or the lamp's edge would outweigh all else.
inline double rms_error(const Strips& picture, const Strips& converged) {
  double squares = 0;
  double sum = 0;
  for (std::size_t i = 0; i < picture.size(); ++i) {
    squares += std::pow(std::min(picture[i], 1.0F) - std::min(converged[i], 1.0F), 2);
    sum += std::min(converged[i], 1.0F);
  }
  return std::sqrt(squares * static_cast<double>(picture.size())) / sum;
}

/// Finds the fewest samples that will do, to within an eighth, and times the whole picture with that many.
inline void report(const char* name, const Strips& converged, const std::function<Strips(int)>& strips_with,
                   const std::function<void(int)>& whole_with) {
  const auto will_do = [&](int samples) { return rms_error(strips_with(samples), converged) <= 0.05; };
  int enough = 1;
  while (!will_do(enough) && enough < 2048) enough *= 2;
  for (int step = enough / 4, finest = std::max(enough / 16, 1); step >= finest; step /= 2) {
    enough -= will_do(enough - step) ? step : 0;
  }
  const auto start = std::chrono::steady_clock::now();
  whole_with(enough);
  std::printf("| %s | %d | %.2f |\n", name, enough,
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  std::fflush(stdout);
}

}  // namespace convergence
