// Takes a camera down the layout cost, since students turn and move theirs before they take a screenshot.
#pragma once

#include "compare/camera_guess.hpp"
#include "compare/layout_cost.hpp"

namespace raydial {

/// A compass search in the guess's own unknowns.
void slide(Tracer& tracer, const LayoutJudge& judge, CameraGuess& guess);

/// An evolution strategy that also moves the camera. `boldness` is how far it first strays: at 1, by about half a
/// radian round what the camera sees. The same seed gives the same result.
CameraGuess wander(Tracer& tracer, const LayoutJudge& judge, const CameraGuess& start, double boldness, unsigned seed);

}  // namespace raydial
