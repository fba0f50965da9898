// Connected stretches of a raster.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <raydial/image.hpp>

namespace raydial::compare {

inline std::array<glm::ivec2, 4> four_neighbours(glm::ivec2 point, int reach = 1) {
  return {
      {{point.x - reach, point.y}, {point.x + reach, point.y}, {point.x, point.y - reach}, {point.x, point.y + reach}}};
}

inline bool is_inside(glm::ivec2 point, Size size) {
  return point.x >= 0 && point.y >= 0 && point.x < size.width && point.y < size.height;
}

/// The `points`, and all that steps which `joins(from, to)` allows reach from them. They are marked in `taken`, and
/// what is marked already is not entered.
std::vector<glm::ivec2> flood(std::vector<glm::ivec2> points, Raster<std::uint8_t>& taken, const auto& joins) {
  for (const glm::ivec2 point : points) taken.at(point.x, point.y) = 1;
  for (std::size_t next = 0; next < points.size(); ++next) {
    const glm::ivec2 from = points[next];
    for (const glm::ivec2 to : four_neighbours(from)) {
      if (!is_inside(to, taken.size) || taken.at(to.x, to.y) != 0 || !joins(from, to)) continue;
      taken.at(to.x, to.y) = 1;
      points.push_back(to);
    }
  }
  return points;
}

}  // namespace raydial::compare
