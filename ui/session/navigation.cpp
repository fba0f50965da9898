#include "session/navigation.hpp"

#include <algorithm>

#include "facade/basics.hpp"

namespace raydial::ui {
namespace {

constexpr double degrees_per_height = 200;  // Of an orbit.
constexpr double share_per_notch = 0.87;

double span_at_unit_depth(const Camera& camera) { return 2 * std::tan(glm::radians(camera.fov) / 2); }

Vec3 in_reach(const Vec3& position) { return glm::clamp(position, -limits::magnitude, limits::magnitude); }

double legal_length(double length) { return std::clamp(length, 1 / limits::magnitude, limits::magnitude); }

}  // namespace

void Navigator::turn(const Vec3& angles) {
  const double limit = std::max(std::abs(camera_.pitch), 90.0);
  camera_.yaw = std::remainder(camera_.yaw + hand() * angles.x, 360);
  camera_.pitch = std::clamp(camera_.pitch + angles.y, -limit, limit);
  camera_.roll = std::remainder(camera_.roll + hand() * angles.z, 360);
}

void Navigator::orbit(const Vec3& pivot, const Vec2& drag) {
  const Vec3 offset = (camera_.position - pivot) * orientation(camera_, world_.up);
  const Vec2 angles = -drag * (degrees_per_height / picture_.height);
  // Past the pole the picture is upside down, and the scene must still follow the mouse.
  turn({std::abs(camera_.pitch) > 90 ? -angles.x : angles.x, 0, 0});
  camera_.pitch = std::remainder(camera_.pitch + angles.y, 360);
  camera_.position = in_reach(pivot + orientation(camera_, world_.up) * offset);
}

void Navigator::look(const Vec2& drag) {
  turn({-drag * (std::clamp(camera_.fov, 1.0, 100.0) * 1.2 / picture_.height), 0});
}

Vec3 Navigator::pan(const Vec3& anchor, const Vec2& drag) {
  const Projector before = view();
  const Vec3 move = (before.up * drag.y - before.right * drag.x) * std::abs(before.pixel_length(anchor));
  camera_.position = in_reach(camera_.position + move);
  return move;
}

void Navigator::approach(const Vec3& target, double notches, double least_step) {
  const Projector before = view();
  const double left = std::pow(share_per_notch, notches);
  Vec3 way = target - camera_.position;
  if (!before.perspective) {
    way -= before.forward * before.depth(target);
    camera_.extent = legal_length(camera_.extent * left);
    // Rays start in the camera's plane, so a wider view from the same place would start some of them under the floor.
    const double lack = camera_.extent / span_at_unit_depth(camera_) - before.depth(target);
    if (notches < 0 && lack > 0) camera_.position -= before.forward * lack;
  } else if (notches < 0 && way != Vec3(0) && glm::length(way) < least_step) {
    way = unit_vector(way) * least_step;  // Backing off from very close would otherwise take for ever.
  }
  camera_.position = in_reach(camera_.position + way * (1 - left));
}

void Navigator::change_fov(double notches) {
  if (camera_.projection == Projection::orthographic) {
    camera_.extent = legal_length(camera_.extent * std::pow(share_per_notch, notches));
  }
  if (camera_.projection == Projection::perspective) {
    camera_.fov = std::clamp(camera_.fov * std::pow(0.94, notches), 1.0, 170.0);
  }
}

void Navigator::fly(const Vec3& distances) {
  const Projector before = view();
  camera_.position =
      in_reach(camera_.position + Mat3(before.right, up_axis(world_.up), unit_vector(before.sight())) * distances);
}

void Navigator::face(const Vec3& pivot, double yaw, double pitch) {
  const double distance = glm::distance(camera_.position, pivot);
  camera_.yaw = yaw;
  camera_.pitch = pitch;
  camera_.roll = 0;
  camera_.position = in_reach(pivot - unit_vector(view().sight()) * distance);
}

void Navigator::toggle_projection(const Vec3& pivot) {
  const Projector before = view();
  const double depth = before.depth(pivot) * glm::length(before.sight());
  camera_.projection = before.perspective ? Projection::orthographic : Projection::perspective;
  if (depth <= 0) return;
  if (before.perspective) camera_.extent = legal_length(depth * span_at_unit_depth(camera_));
  if (!before.perspective) {
    camera_.position =
        in_reach(camera_.position + before.forward * (depth - camera_.extent / span_at_unit_depth(camera_)));
  }
}

}  // namespace raydial::ui
