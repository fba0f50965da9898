// Finds lamps that stand elsewhere than the scene says, from the shading that they give.
#pragma once

#include "analysis/compare/swatches.hpp"
#include "analysis/comparison.hpp"

namespace raydial {

/// Whether the scene has a few lamps, and all at points.
bool can_fit_lamp_places(const PreparedScene& prepared);

/// Fits the places together with the formula's numbers. The shadows stay where they are meanwhile. Each finding's
/// setting moves one lamp from where it is in `own`.
std::vector<Finding> fit_lamp_places(const Scene& own, const Swatches& swatches, const Formula& formula);

}  // namespace raydial
