// The geometry of a camera: its axes, the rays of its pixels, and where points land in its picture.
#pragma once

#include <span>

#include "scene/bounds.hpp"

namespace raydial {

/// The same view, with `look_at` turned into yaw and pitch.
Camera with_angles(Camera camera, Up up);

/// Sets yaw and pitch to look along `direction`. Straight up or down, the yaw stays.
void aim(Camera& camera, const Vec3& direction, Up up);

Mat3 orientation(const Camera& camera, Up up);

/// In millimetres, of the lens that has this field of view on a film of 36 by 24.
double focal_length(const Camera& camera);
void set_focal_length(Camera& camera, double millimetres);

/// Backs the camera off along its own direction until all of `bounds` is in a picture of this size.
void frame_bounds(Camera& camera, const World& world, const Bounds& bounds, Size size);

/// The same for just these points within the bounds, whose middle the camera looks at.
void frame_points(Camera& camera, const World& world, const Bounds& bounds, std::span<const Vec3> points, Size size);

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0};  ///< Of length 1.
};

/// A camera and the size of its picture. Pixel positions run from the picture's top left corner.
struct Projector {
  Projector(const Camera& camera, const World& world, Size picture);

  [[nodiscard]] Ray ray(const Vec2& pixel) const;
  /// Nothing for a point that is behind a perspective camera.
  [[nodiscard]] std::optional<Vec2> project(const Vec3& point) const;
  /// Through the middle of the picture, as far as a depth of 1. It is `forward` unless the lens is shifted.
  [[nodiscard]] Vec3 sight() const { return forward + up * (shift * step); }
  [[nodiscard]] double depth(const Vec3& point) const { return glm::dot(point - position, forward); }
  /// The world length of one pixel at this point.
  [[nodiscard]] double pixel_length(const Vec3& point) const { return step * (perspective ? depth(point) : 1); }
  /// World to camera: x to the right, y up, and the camera looking along -z.
  [[nodiscard]] Mat4 view_matrix() const;

  Vec3 position;
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  Vec2 center;  ///< The middle of the picture.
  double step;  ///< One pixel's length: at a depth of 1, or everywhere if orthographic.
  bool perspective;
  double shift = 0;  ///< How many pixels below the middle `forward` lands, for an upright camera.
};

}  // namespace raydial
