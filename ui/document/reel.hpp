// The frames of a turntable, a camera path or a clip, for the export dialog and the render command alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>
#include <span>

namespace raydial::ui {

struct Turntable {
  Vec3 pivot{0};
  double seconds = 6;
};

/// Until the end of the camera path or of the longest chosen clip, whichever is later. 0 if nothing moves.
double motion_seconds(const Scene& scene);

/// What loops stops a frame short of its start, since that frame would otherwise come twice. A camera path's numbered
/// files go up to its last key all the same.
int reel_length(const Scene& scene, double fps, const std::optional<Turntable>& turntable, bool is_video);

std::vector<int> frames_up_to(int last);

class Reel {
 public:
  using Tell = std::function<void(double)>;

  /// A turntable takes the place of the camera path. Clips play in either case.
  Reel(Scene scene, std::optional<Turntable> turntable, const Hardware& hardware, std::optional<Region> region = {});

  /// Frames count from 1. With none, the picture is that of the scene's own camera.
  void write_picture(std::optional<int> frame, const std::filesystem::path& file, const Tell& progress);
  void write_video(std::span<const int> frames, const std::filesystem::path& file, const Tell& progress);

 private:
  /// Poses the scene too.
  RenderOptions go_to(std::optional<int> frame, const Tell& progress);

  Scene scene_;
  std::optional<Turntable> turntable_;
  Hardware hardware_;
  std::optional<Region> region_;
  std::optional<Renderer> renderer_;  ///< Made for the first frame, when all that could be refused has been.
};

}  // namespace raydial::ui
