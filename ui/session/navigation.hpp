// Moves the camera. Drags are in pixels of the picture, and work alike in a mirrored one.
#pragma once

#include "facade/scene.hpp"

namespace raydial::ui {

class Navigator {
 public:
  Navigator(Camera& camera, const World& world, Size picture) : camera_(camera), world_(world), picture_(picture) {}

  /// It goes on over the poles.
  void orbit(const Vec3& pivot, const Vec2& drag);
  void look(const Vec2& drag);
  /// What is as far away as `anchor` stays under the cursor. Returns how far the camera moved.
  Vec3 pan(const Vec3& anchor, const Vec2& drag);
  /// `target` stays under the cursor. An orthographic camera zooms instead.
  void approach(const Vec3& target, double notches, double least_step);
  void change_fov(double notches);
  /// Along the picture's right, the world's up and the camera's forward.
  void fly(const Vec3& distances);
  /// In degrees, as seen: to the left, upwards and clockwise.
  void turn(const Vec3& angles);
  /// Looks at `pivot` from the same distance, with no roll.
  void face(const Vec3& pivot, double yaw, double pitch);
  /// What is as far away as `pivot` keeps its size.
  void toggle_projection(const Vec3& pivot);

 private:
  [[nodiscard]] Projector view() const { return {camera_, world_, picture_}; }
  [[nodiscard]] double hand() const { return world_.handedness == Handedness::right ? 1 : -1; }

  Camera& camera_;
  const World& world_;
  Size picture_;
};

}  // namespace raydial::ui
