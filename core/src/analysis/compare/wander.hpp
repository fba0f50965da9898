// Looks for a camera that has been moved, as students do with the keyboard before they take a screenshot.
#pragma once

#include "analysis/compare/camera_guess.hpp"
#include "analysis/compare/layout_cost.hpp"

namespace raydial {

/// An evolution strategy on the layout cost. `boldness` is how far it first strays: at 1, by about half a radian round
/// what the camera sees. The same seed gives the same result.
CameraGuess wander(Tracer& tracer, const LayoutJudge& judge, const CameraGuess& start, double boldness, unsigned seed);

}  // namespace raydial
