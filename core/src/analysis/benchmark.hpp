// Times the same steps that the live renderer takes after each kind of change.
#pragma once

#include <raydial/render.hpp>

namespace raydial {

struct Timings {
  double build_ms = 0;
  double frame_ms = 0;     ///< The camera moved.
  double material_ms = 0;  ///< A coefficient changed.
  double light_ms = 0;     ///< One light moved.
  Hardware hardware;       ///< With the defaults filled in.
};

/// Each time but the build's is the median of `repeat` runs.
Timings benchmark(Scene scene, const Hardware& hardware, int repeat);

}  // namespace raydial
