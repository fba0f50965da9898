// Times the same steps that the live renderer takes after each kind of change.
#pragma once

#include <raydial/render.hpp>

namespace raydial::render {

struct Timings {
  double build_ms = 0;
  double frame_ms = 0;     ///< The camera moved.
  double material_ms = 0;  ///< A coefficient changed.
  double light_ms = 0;     ///< One light moved.
  Hardware hardware;       ///< With the defaults filled in.
  /// These are 0 unless a clip plays.
  double pose_ms = 0;  ///< Posing the models for another time, and refitting their BVHs.
  double clip_ms = 0;  ///< That and the frame.
};

/// Each time but the build's is the median of `repeat` runs.
Timings benchmark(Scene scene, const Hardware& hardware, int repeat);

}  // namespace raydial::render
