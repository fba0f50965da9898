#include "document/frame_sequence.hpp"

#include <numeric>

#include "animation/camera_path.hpp"
#include "animation/clips.hpp"
#include "base/limits.hpp"
#include "document/picture_files.hpp"
#include "export/video.hpp"

namespace raydial::ui {
namespace {

int frames_in_loop(double seconds, double fps) {
  return static_cast<int>(std::clamp<double>(std::round(seconds * fps), 1, limits::frames));
}

}  // namespace

double path_seconds(const Scene& scene) {
  const std::vector<View> keys = path_keys(scene);
  return keys.empty() ? 0 : keys.back().time.value_or(0);
}

double motion_seconds(const Scene& scene) { return std::max(path_seconds(scene), clip_seconds(scene)); }

int sequence_length(const Scene& scene, double fps, const std::optional<Turntable>& turntable, bool is_video) {
  if (turntable) return frames_in_loop(turntable->seconds, fps);
  const std::vector<View> keys = path_keys(scene);
  const bool path_loops = is_video && keys.size() > 2 && keys.front().camera == keys.back().camera;
  return std::max(
      path_loops ? frames_in_loop(path_seconds(scene), fps) : frame_count({.render = {.fps = fps}, .views = keys}),
      frames_in_loop(clip_seconds(scene), fps));
}

std::vector<int> frames_up_to(int last) {
  std::vector<int> frames(last);
  std::iota(frames.begin(), frames.end(), 1);
  return frames;
}

FrameSequence::FrameSequence(Scene scene, std::optional<Turntable> turntable, const Hardware& hardware,
                             std::optional<Region> region)
    : scene_(std::move(scene)), turntable_(turntable), hardware_(hardware), region_(region) {}

RenderOptions FrameSequence::go_to(std::optional<int> frame, const Progress& progress) {
  const double time = time_of_frame(scene_, frame.value_or(1));
  if (!renderer_ || clip_seconds(scene_) > 0) {
    Scene posed = scene_;
    posed.render.time += time;
    if (renderer_) {
      renderer_->set_scene(std::move(posed));
    } else {
      renderer_.emplace(std::move(posed), hardware_);
    }
  }
  if (!frame) return {scene_.camera, region_, progress};
  if (!turntable_) return {camera_at(scene_, time), region_, progress};
  const double angle = 360.0 * (*frame - 1) / frames_in_loop(turntable_->seconds, scene_.render.fps);
  return {carried_around(scene_.camera, turntable_->pivot, angle, scene_.world.up), region_, progress};
}

void FrameSequence::write_picture(std::optional<int> frame, const std::filesystem::path& file,
                                  const Progress& progress) {
  const RenderOptions options = go_to(frame, progress);
  render_to_file(*renderer_, scene_.world, options, file);
}

void FrameSequence::write_video(std::span<const int> frames, const std::filesystem::path& file,
                                const Progress& progress) {
  VideoWriter video(file, {region_ ? region_->size : scene_.render.size, scene_.render.fps,
                           scene_.world.background == Background::transparent});
  const auto count = static_cast<double>(frames.size());
  for (double done = 0; const int frame : frames) {
    const RenderOptions options = go_to(frame, [&](double share) { progress((done + share) / count); });
    video.add(renderer_->render(options));
    ++done;
  }
  video.finish([&] { progress(1); });
}

}  // namespace raydial::ui
