// The exact point that a user means by a click near it.
#pragma once

#include "scene/bounds.hpp"

namespace raydial {

struct Snap {
  /// From the least wanted to the most. An outline is that of the section's cut, and a point of it is `square` if the
  /// line from the measurement's start meets it at a right angle.
  enum class Kind { surface, outline, vertex, square };

  Vec3 point{0};
  Kind kind = Kind::surface;
};

struct SnapRequest {
  int object = 0;
  int part = -1;
  Mat4 to_world{1};  ///< The object's.
  Vec3 point{0};     ///< On its surface.
  double reach = 0;
  std::optional<Vec3> start;
};

/// The most wanted point within reach, and of several such the nearest. Nothing that is cut away counts.
Snap snap(const Scene& scene, const SnapRequest& request);

}  // namespace raydial
