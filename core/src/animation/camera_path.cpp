#include "animation/camera_path.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"
#include "scene/camera.hpp"

namespace raydial::animation {
namespace {

/// The velocity at a key: that of the parabola through it and its neighbours. A path that ends where it began is a
/// loop, and keeps its speed across the join.
Vec3 velocity_at(const std::vector<View>& keys, std::size_t i) {
  const std::size_t last = keys.size() - 1;
  const auto duration = [&](std::size_t leg) { return *keys[leg + 1].time - *keys[leg].time; };
  const auto slope = [&](std::size_t leg) {
    return (keys[leg + 1].camera.position - keys[leg].camera.position) / duration(leg);
  };
  const bool loop = last > 1 && keys.front().camera.position == keys.back().camera.position;
  if (!loop && (i == 0 || i == last)) return slope(i == 0 ? 0 : last - 1);
  const std::size_t before = (i + last - 1) % last;
  const std::size_t after = i % last;
  // Two keys in one place are a pause, in which the camera must stand still.
  if (slope(before) == Vec3(0) || slope(after) == Vec3(0)) return Vec3(0);
  return glm::mix(slope(before), slope(after), duration(before) / (duration(before) + duration(after)));
}

/// There must be keys.
Camera camera_between(const std::vector<View>& keys, double time, Up up) {
  const auto next = std::ranges::upper_bound(keys, time, {}, [](const View& key) { return *key.time; });
  if (next == keys.begin()) return next->camera;
  const auto leg = static_cast<std::size_t>(next - keys.begin()) - 1;
  if (next == keys.end() || keys[leg].time == time) return keys[leg].camera;

  const Camera& from = keys[leg].camera;
  const Camera& to = next->camera;
  const double duration = *next->time - *keys[leg].time;
  const double s = (time - *keys[leg].time) / duration;
  const double eased = s * s * (3 - 2 * s);

  Camera camera = from;
  camera.look_at.reset();
  camera.position = glm::mix(from.position, to.position, eased) +
                    duration * s * (1 - s) * ((1 - s) * velocity_at(keys, leg) - s * velocity_at(keys, leg + 1));
  // glm's slerp takes the short arc.
  const Quat turned = glm::slerp(glm::quat_cast(orientation(from, up)), glm::quat_cast(orientation(to, up)), s);
  const EulerAngles angles = to_euler(glm::mat3_cast(glm::normalize(turned)), up);
  camera.yaw = angles.yaw;
  camera.pitch = angles.pitch;
  camera.roll = angles.roll;
  for (const auto member : {&Camera::fov, &Camera::extent, &Camera::aperture, &Camera::focus}) {
    camera.*member = glm::mix(from.*member, to.*member, eased);
  }
  return camera;
}

}  // namespace

std::vector<View> path_keys(const Scene& scene) {
  std::map<double, View> by_time;
  for (const View& view : scene.views) {
    if (view.time) by_time[*view.time] = view;
  }
  std::vector<View> keys;
  keys.reserve(by_time.size());
  for (const auto& entry : by_time) keys.push_back(entry.second);
  return keys;
}

int frame_count(const Scene& scene) {
  const auto keys = path_keys(scene);
  const double frames = keys.empty() ? 1 : std::floor(*keys.back().time * scene.render.fps + 1e-6) + 1;
  return static_cast<int>(std::min<double>(frames, limits::frames));
}

double time_of_frame(const Scene& scene, int frame) { return (frame - 1) / scene.render.fps; }

Camera carried_around(const Camera& camera, const Vec3& pivot, double angle, Up up) {
  Camera carried = with_angles(camera, up);
  carried.position = pivot + rotation_matrix(EulerAngles{.yaw = angle}, up) * (camera.position - pivot);
  carried.yaw = std::remainder(carried.yaw + angle, 360);
  return carried;
}

void make_turntable(Scene& scene, const Camera& camera, const Vec3& pivot) {
  constexpr double seconds = 6;
  constexpr int legs = 16;  // The spline then stays within 0.1% of the circle.
  const Up up = scene.world.up;
  std::erase_if(scene.views, [](const View& view) { return view.time.has_value(); });
  for (int i = 0; i <= legs; ++i) {
    const Camera key = carried_around(camera, pivot, 360.0 * (i % legs) / legs, up);
    scene.views.push_back({fmt::format("turn-{}", i + 1), key, seconds * i / legs});
  }
}

std::vector<View> fewest_keys(const std::vector<View>& frames, Up up) {
  constexpr double tolerance = 2e-4;  // In radians, and as a share of the path's size.
  Bounds bounds;
  for (const View& frame : frames) bounds.add(frame.camera.position);
  const auto is_off = [&](const Camera& found, const Camera& wanted) {
    const Mat3 difference = orientation(found, up) - orientation(wanted, up);
    return glm::distance(found.position, wanted.position) > tolerance * bounds.radius() + 1e-12 ||
           std::max(glm::length(difference[1]), glm::length(difference[2])) > tolerance;
  };
  std::set<std::size_t> kept{0, frames.size() - 1};
  while (true) {
    const std::vector<std::size_t> places(kept.begin(), kept.end());
    std::vector<View> keys;
    for (const std::size_t place : places) keys.push_back(frames[place]);
    for (std::size_t leg = 0; leg + 1 < places.size(); ++leg) {
      for (std::size_t i = places[leg] + 1; i < places[leg + 1]; ++i) {
        if (!is_off(camera_between(keys, *frames[i].time, up), frames[i].camera)) continue;
        kept.insert((places[leg] + places[leg + 1]) / 2);
        break;
      }
    }
    if (kept.size() == places.size()) return keys;
  }
}

}  // namespace raydial::animation

namespace raydial {

Camera camera_at(const Scene& scene, double time) {
  const auto keys = animation::path_keys(scene);
  return keys.empty() ? scene.camera : animation::camera_between(keys, time, scene.world.up);
}

}  // namespace raydial
