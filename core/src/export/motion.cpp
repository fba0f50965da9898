#include "export/motion.hpp"

#include <numeric>
#include <raydial/render.hpp>

#include "animation/camera_path.hpp"
#include "animation/clips.hpp"
#include "base/limits.hpp"

namespace raydial::exporting {
namespace {

int frames_in_loop(double seconds, double fps) {
  return static_cast<int>(std::clamp<double>(std::round(seconds * fps), 1, limits::frames));
}

}  // namespace

double path_seconds(const Scene& scene) {
  const std::vector<View> keys = animation::path_keys(scene);
  return keys.empty() ? 0 : keys.back().time.value_or(0);
}

double motion_seconds(const Scene& scene) { return std::max(path_seconds(scene), animation::clip_seconds(scene)); }

int sequence_length(const Scene& scene, double fps, const std::optional<Turntable>& turntable, bool is_video) {
  if (turntable) return frames_in_loop(turntable->seconds, fps);
  const std::vector<View> keys = animation::path_keys(scene);
  const bool path_loops = is_video && keys.size() > 2 && keys.front().camera == keys.back().camera;
  return std::max(path_loops ? frames_in_loop(path_seconds(scene), fps)
                             : animation::frame_count({.render = {.fps = fps}, .views = keys}),
                  frames_in_loop(animation::clip_seconds(scene), fps));
}

std::vector<int> frames_up_to(int last) {
  std::vector<int> frames(last);
  std::iota(frames.begin(), frames.end(), 1);
  return frames;
}

Camera camera_of_frame(const Scene& scene, const std::optional<Turntable>& turntable, int frame) {
  if (!turntable) return camera_at(scene, animation::time_of_frame(scene, frame));
  const double angle = 360.0 * (frame - 1) / frames_in_loop(turntable->seconds, scene.render.fps);
  return animation::carried_around(scene.camera, turntable->pivot, angle, scene.world.up);
}

}  // namespace raydial::exporting
