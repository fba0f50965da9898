// Finds lamps that stand elsewhere than the scene says, from the shading that they give.
#pragma once

#include "compare/compare.hpp"
#include "compare/swatches.hpp"

namespace raydial {

/// Whether the scene has a few lamps, and all at points.
bool can_fit_lamp_places(const PreparedScene& prepared);

/// With no falloff, and with the inverse square. Traits that were fitted with the lamps in the wrong places may only
/// have made up for that, so a search for the places starts from these as well.
std::array<Formula, 2> plain_formulas(const Swatches& swatches);

/// Fits the places together with the formula's numbers. The shadows stay where they are meanwhile. Each finding's
/// setting moves one lamp from where it is in `own`.
std::vector<Finding> fit_lamp_places(const Scene& own, const Swatches& swatches, const Formula& formula);

}  // namespace raydial
