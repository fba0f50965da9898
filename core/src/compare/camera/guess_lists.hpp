// Lists of guesses: making their variations, and thinning out those that look alike.
#pragma once

#include "compare/camera/camera_search.hpp"

namespace raydial::compare {

using Guesses = std::vector<CameraGuess>;

/// How far two views must differ to count as two, as a share of the picture's width.
constexpr double barely_apart = 0.005, just_apart = 0.01, apart = 0.02, well_apart = 0.04, far_apart = 0.05;

/// Every guess with each of `count` changes.
Guesses varied(const Guesses& guesses, std::size_t count, const std::function<void(CameraGuess&, int)>& change);

/// With fitted FOVs from about 14 to 150 degrees, `ratio` apart in their tangents.
Guesses zoomed(const Guesses& guesses, double ratio);
/// As the parts of each that a screenshot might keep.
Guesses cut_out(const Guesses& guesses);
Guesses with_both_axes(const Guesses& guesses);
Guesses with_and_without_aspect(const Guesses& guesses);
Guesses in_every_roll(const Guesses& guesses);
Guesses in_every_direction(const Guesses& guesses);

/// Whether the two show nearly the same, to within `share` of the picture.
bool look_alike(const CameraGuess& a, const CameraGuess& b, double share);

/// The cheapest `count` of which no two look alike.
std::vector<CameraFit> best_apart(std::vector<CameraFit> fits, std::size_t count, double share);

}  // namespace raydial::compare
