// How a guess's frame lies in the one that the scene asks for. Cutting and scaling a picture move its frame as a bug in
// the camera would.
#pragma once

#include "compare/camera/camera_guess.hpp"

namespace raydial::compare {

inline Vec2 sides_of(const Region& region) { return {region.size.width, region.size.height}; }

/// Whether the scene's file gives its camera no field of view, so that any is right.
bool lacks_fov(const CameraGuess& guess);

/// Whether it differs from the scene's camera only as a screenshot does that was cut from the window.
bool is_cut(const CameraGuess& guess);

/// Whether another faulty rule, with another name, gives the same field of view as its own.
bool has_twin_rule(const CameraGuess& guess);

/// Whether a border, or a few lost pixels, would give its field of view from the scene's, along either axis.
bool has_nearly_own_fov(const CameraGuess& guess);

}  // namespace raydial::compare
