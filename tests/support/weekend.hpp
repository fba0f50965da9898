// A path tracer such as a reader of Ray Tracing in One Weekend and of The Next Week has written: spheres, quads and
// boxes under the world's gradient. It shares no code with the kernels.
#pragma once

#include <raydial/image.hpp>

namespace raydial {

struct WeekendProgram {
  int samples = 50;
  int depth = 50;         ///< The rays of a path, the camera's too.
  double nearest = 1e-3;  ///< At 0 there is shadow acne.
  bool gamma = true;
};

Image draw_weekend(const Scene& scene, const WeekendProgram& program);

}  // namespace raydial
