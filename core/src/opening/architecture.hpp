// What the faces of a staged model tell of it, with no rays.
#pragma once

#include <array>

#include "scene/parts.hpp"

namespace raydial::opening {

/// A room has at least so many parts, unless something else speaks for it.
constexpr std::size_t least_furnishings = 4;

inline const Model& staged_model(const Scene& scene) { return *model_of(scene, scene.objects.front()); }

inline bool glows(const Scene& scene, const Model::Part& part) {
  return part_material(scene, scene.objects.front(), part).emission != Color(0);
}

struct Architecture {
  explicit Architecture(const Scene& scene);

  /// Floors, ceilings and walls make up much of it.
  [[nodiscard]] bool is_built() const;
  /// Its faces are wound to be seen from within.
  [[nodiscard]] bool faces_inwards() const { return outward_ < -0.2 * area_; }
  /// Where most of its faces are. In a wide landscape, that is where the furniture is.
  [[nodiscard]] Bounds busy_part() const;

  Bounds bounds;
  Bounds walls;  ///< Without any ground that runs on outside.

 private:
  void add(const std::array<Vec3, 3>& corners, double weight, const Vec3& up);

  double area_ = 0;
  double level_ = 0;
  double upright_ = 0;
  double outward_ = 0;  ///< The area that faces away from the middle, less that which faces it.
  double count_ = 0;
  Vec3 sum_{0};
  Vec3 squares_{0};
};

}  // namespace raydial::opening
