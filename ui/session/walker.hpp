// A body that stands on the floors of a scene, climbs its stairs and is stopped by its walls. It feels its way with
// rays, so it needs nothing of the scene but what the picture has prepared.
#pragma once

#include <optional>

#include "facade/scene.hpp"

namespace raydial::ui {

using placement::Probe;

class Walker {
 public:
  /// It takes its size from the room around `eye`. `radius` is that of the scene, for where there is no ceiling.
  Walker(Probe probe, Up up, const Vec3& eye, bool in_metres, double radius);

  [[nodiscard]] const Vec3& eye() const { return eye_; }
  /// A person's eye height, in the scene's units.
  [[nodiscard]] double stature() const { return stature_; }
  /// The length of a second's walk, which is greater in a hall than in a room.
  [[nodiscard]] double speed() const { return speed_; }

  /// Puts the eye there, and finds the floor for it.
  void stand_at(const Vec3& eye);
  /// A level move. It slides along what is in its way.
  void stride(const Vec3& move);
  /// Changes how high the eye is to be above the feet.
  void stretch(double by);
  /// The eye follows the feet softly, which makes a ramp of stairs. Returns whether it has further to go.
  bool settle(double seconds);

  /// Where the eye would be of one who stood at a point that is in sight, or as near it as there is room.
  [[nodiscard]] std::optional<Vec3> eye_near(const Vec3& point) const;

 private:
  [[nodiscard]] double level(const Vec3& point) const { return glm::dot(point, up_); }
  [[nodiscard]] Vec3 at_level(const Vec3& point, double height) const { return point + up_ * (height - level(point)); }
  [[nodiscard]] Vec3 heading(int index, int count) const;
  /// The level of what is under a point, or minus infinity.
  [[nodiscard]] double ground(const Vec3& point) const { return level(point) - probe_({point, -up_}); }
  /// Whether what is under the point is too high to step on.
  [[nodiscard]] bool is_over_furniture(const Vec3& point) const;
  [[nodiscard]] bool has_stairs_down(const Vec3& eye) const;
  /// As much of a move as passes through nothing.
  [[nodiscard]] Vec3 free_part(const Vec3& from, const Vec3& move) const;
  /// The level move that takes a point out of the body's reach of the nearest wall.
  [[nodiscard]] Vec3 way_out(const Vec3& point) const;
  [[nodiscard]] Vec3 clear_of_walls(Vec3 eye, bool minds_legs) const;
  void take_step(const Vec3& move);
  void find_feet();

  Probe probe_;
  Mat3 axes_;
  Vec3 up_;
  Vec3 eye_;
  double stature_ = 1;
  double height_ = 1;
  double speed_ = 1;
  double feet_ = 0;
};

}  // namespace raydial::ui
