// Axis-aligned bounds in world units.
#pragma once

#include <limits>

#include "scene/transform.hpp"

namespace raydial {

struct Bounds {
  Vec3 low{std::numeric_limits<double>::infinity()};
  Vec3 high{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] bool empty() const { return !(low.x <= high.x); }
  [[nodiscard]] Vec3 center() const { return (low + high) / 2.0; }
  /// Of the sphere through the corners.
  [[nodiscard]] double radius() const { return empty() ? 0 : glm::length(high - low) / 2; }
  [[nodiscard]] Vec3 corner(int index) const {
    return glm::mix(low, high, glm::bvec3((index & 1) != 0, (index & 2) != 0, (index & 4) != 0));
  }
  [[nodiscard]] Bounds transformed(const Mat4& matrix) const {
    Bounds result;
    for (int i = 0; i < 8 && !empty(); ++i) result.add(transform_point(matrix, corner(i)));
    return result;
  }
  [[nodiscard]] Bounds measured_from(const Vec3& origin) const { return {low - origin, high - origin}; }
  [[nodiscard]] Bounds within(const Bounds& other) const {
    const Bounds shared{glm::max(low, other.low), glm::min(high, other.high)};
    return glm::all(glm::lessThanEqual(shared.low, shared.high)) ? shared : Bounds();
  }
  [[nodiscard]] bool holds(const Vec3& point) const { return !within({point, point}).empty(); }
  void add(const Vec3& point) { add(Bounds{point, point}); }
  void add(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

}  // namespace raydial
