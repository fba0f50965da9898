// How long a turntable, a camera path or a clip lasts, and what each of its frames shows.
#pragma once

#include <optional>
#include <raydial/scene.hpp>

namespace raydial::exporting {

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

/// Frames count from 1. A turntable takes the place of the camera path.
Camera camera_of_frame(const Scene& scene, const std::optional<Turntable>& turntable, int frame);

}  // namespace raydial::exporting
