// The frames of a turntable, a camera path or a clip, for the export dialog and the render command alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>
#include <span>

#include "document/job.hpp"

namespace raydial::ui {

struct Turntable {
  Vec3 pivot{0};
  double seconds = 6;
};

/// The time of the camera path's last key, or 0.
double path_seconds(const Scene& scene);

/// Until the end of the camera path or of the longest chosen clip, whichever is later. 0 if nothing moves.
double motion_seconds(const Scene& scene);

/// The number of frames. A loop leaves out its last, which would repeat the first, but the numbered files of a camera
/// path always reach its last key.
int sequence_length(const Scene& scene, double fps, const std::optional<Turntable>& turntable, bool is_video);

std::vector<int> frames_up_to(int last);

class FrameSequence {
 public:
  /// A turntable takes the place of the camera path. Clips play in either case.
  FrameSequence(Scene scene, std::optional<Turntable> turntable, const Hardware& hardware,
                std::optional<Region> region = {});

  /// Frames count from 1. With none, the picture is that of the scene's own camera.
  void write_picture(std::optional<int> frame, const std::filesystem::path& file, const Progress& progress);
  void write_video(std::span<const int> frames, const std::filesystem::path& file, const Progress& progress);

 private:
  /// Poses the scene too.
  RenderOptions go_to(std::optional<int> frame, const Progress& progress);

  Scene scene_;
  std::optional<Turntable> turntable_;
  Hardware hardware_;
  std::optional<Region> region_;
  std::optional<Renderer> renderer_;  ///< Made late, so that a bad output is refused before any work.
};

}  // namespace raydial::ui
