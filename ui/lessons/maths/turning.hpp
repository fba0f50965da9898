// A gimbal, and three ways from one orientation to another.
#pragma once

#include "facade/scene.hpp"

namespace raydial::ui::lessons {

/// Its rings from the outside in: those of yaw, pitch and roll.
struct Gimbal {
  explicit Gimbal(const EulerAngles& angles);

  /// The degrees between the yaw's axis and the roll's, as lines. At 0 the gimbal is locked.
  [[nodiscard]] double freedom() const;

  std::array<Mat3, 3> frames;  ///< How each ring is turned. The last is the whole rotation.
  std::array<Vec3, 3> axes;    ///< What each turns about, by the right-hand rule.
};

enum class Blend { angles, lerp, slerp };

/// `t` runs from 0 to 1. Both blends of quaternions take the short arc.
Mat3 blended(Blend blend, const EulerAngles& from, const EulerAngles& to, double t);

/// Of the one turn that leads from one to the other.
double degrees_apart(const Mat3& from, const Mat3& to);

/// In degrees for each unit of `t`.
double turning_speed(Blend blend, const EulerAngles& from, const EulerAngles& to, double t);

}  // namespace raydial::ui::lessons
