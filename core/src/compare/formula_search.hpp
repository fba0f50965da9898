// Finds the formula that shades a setup as the user's picture is shaded.
#pragma once

#include "compare/swatches.hpp"

namespace raydial {

/// With the commonest traits alone, and quickly. It serves to choose between setups, and as a start.
Formula rough_formula(const Studio& studio, const SwatchBook& book);

/// With every trait that lowers the loss enough.
Formula loose_formula(const Studio& studio, const SwatchBook& book, const Formula& start);

/// With round numbers where they fit as well, and with no trait that is wrong about most of the points that it changes.
Formula settled_formula(const Studio& studio, const SwatchBook& book, const Formula& loose);

}  // namespace raydial
