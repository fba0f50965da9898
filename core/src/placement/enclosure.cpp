#include "placement/enclosure.hpp"

#include <cmath>
#include <numbers>

namespace raydial::placement {

bool is_enclosed(const Probe& probe, const Vec3& point, Up up) {
  constexpr int rays = 16;
  const Mat3 axes = from_y_up(up);
  if (!std::isfinite(probe({point, axes[1]})) || !std::isfinite(probe({point, -axes[1]}))) return false;
  int walls = 0;
  for (int i = 0; i < rays; ++i) walls += std::isfinite(probe({point, level_direction(axes, i, rays)})) ? 1 : 0;
  return 2 * walls > rays;
}

Vec3 level_direction(const Mat3& axes, int index, int count) {
  const double angle = 2 * std::numbers::pi * index / count;
  return axes * Vec3(std::cos(angle), 0, std::sin(angle));
}

}  // namespace raydial::placement
