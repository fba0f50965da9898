#include "scene/camera.hpp"

#include <algorithm>

namespace raydial {
namespace {

double film_side(const Camera& camera) { return camera.fov_axis == FovAxis::vertical ? 24 : 36; }

/// The part of the pitch that an upright camera makes by shifting its lens. No shift can look straight up or down, so
/// past 60 degrees it gives way to tilting.
double shifted_pitch(double pitch) {
  const double steepness = std::abs(pitch);
  return std::copysign(std::clamp(2 * (90 - steepness), 0.0, steepness), pitch);
}

}  // namespace

void aim(Camera& camera, const Vec3& direction, Up up) {
  camera.look_at.reset();
  const Vec3 d = direction * from_y_up(up);
  const double level = std::hypot(d.x, d.z);
  if (level > 1e-6 * std::abs(d.y)) camera.yaw = glm::degrees(std::atan2(-d.x + 0.0, -d.z));
  camera.pitch = glm::degrees(std::atan2(d.y, level));
}

Camera with_angles(Camera camera, Up up) {
  if (camera.look_at) {
    camera.yaw = 0;
    aim(camera, *camera.look_at - camera.position, up);
  }
  return camera;
}

Mat3 orientation(const Camera& camera, Up up) {
  const Camera aimed = with_angles(camera, up);
  return rotation_matrix(EulerAngles{aimed.yaw, aimed.pitch, aimed.roll}, up);
}

double focal_length(const Camera& camera) { return film_side(camera) / (2 * std::tan(glm::radians(camera.fov) / 2)); }

void set_focal_length(Camera& camera, double millimetres) {
  camera.fov = glm::degrees(2 * std::atan(film_side(camera) / (2 * millimetres)));
}

void frame_bounds(Camera& camera, const World& world, const Bounds& bounds, Size size) {
  std::array<Vec3, 8> corners{};
  for (int i = 0; i < 8; ++i) corners.at(i) = bounds.corner(i);
  frame_points(camera, world, bounds, corners, size);
}

void frame_points(Camera& camera, const World& world, const Bounds& bounds, std::span<const Vec3> points, Size size) {
  constexpr double margin = 1.08;
  camera = with_angles(camera, world.up);
  Camera pinhole = camera;
  pinhole.projection = Projection::perspective;
  const Projector view(pinhole, world, size);
  const Vec2 half_span = view.center * view.step;
  double distance = 0;
  double depth_for_extent = 0;
  for (const Vec3& point : points) {
    const Vec3 corner = point - bounds.center();
    const double height = glm::dot(corner, view.up - view.forward * (view.shift * view.step));
    const double needed =
        margin * std::max(std::abs(glm::dot(corner, view.right)) / half_span.x, std::abs(height) / half_span.y);
    distance = std::max(distance, needed - glm::dot(corner, view.forward));
    depth_for_extent = std::max(depth_for_extent, needed);
  }
  distance = std::max(distance, margin * bounds.radius());
  camera.position = bounds.center() - distance * view.sight();
  camera.focus = distance;
  if (depth_for_extent > 0) camera.extent = 2 * depth_for_extent * std::tan(glm::radians(camera.fov) / 2);
}

Projector::Projector(const Camera& camera, const World& world, Size picture)
    : position(camera.position),
      center(picture.width / 2.0, picture.height / 2.0),
      perspective(camera.projection == Projection::perspective) {
  Camera body = with_angles(camera, world.up);
  double rise = 0;
  if (camera.upright && perspective) {
    rise = shifted_pitch(std::remainder(body.pitch, 360));
    body.pitch -= rise;
    body.roll = 0;
  }
  const Mat3 axes = orientation(body, world.up) * from_y_up(world.up);
  right = world.handedness == Handedness::right ? axes[0] : -axes[0];
  up = axes[1];
  forward = -axes[2];
  const double span = perspective ? 2 * std::tan(glm::radians(camera.fov) / 2) : camera.extent;
  step = span / (camera.fov_axis == FovAxis::vertical ? picture.height : picture.width);
  shift = std::tan(glm::radians(rise)) / step;
}

Ray Projector::ray(const Vec2& pixel) const {
  const Vec3 across = step * ((pixel.x - center.x) * right - (pixel.y - center.y - shift) * up);
  return perspective ? Ray{position, glm::normalize(forward + across)} : Ray{position + across, forward};
}

std::optional<Vec2> Projector::project(const Vec3& point) const {
  const double length = pixel_length(point);
  if (!(length > 0)) return std::nullopt;
  return center + Vec2(0, shift) + Vec2(glm::dot(point - position, right), -glm::dot(point - position, up)) / length;
}

Mat4 Projector::view_matrix() const {
  const Mat3 rotation = glm::transpose(Mat3(right, up, -forward));
  Mat4 matrix(rotation);
  matrix[3] = {-(rotation * position), 1};
  return matrix;
}

}  // namespace raydial
