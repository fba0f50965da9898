// A path tracer such as a reader of Ray Tracing in One Weekend has written: matte spheres under the world's gradient,
// seen from the origin along -z. It shares no code with the kernels.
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
