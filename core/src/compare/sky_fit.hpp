// Fits the background of the user's picture.
#pragma once

#include "compare/swatches.hpp"

namespace raydial {

/// The scene's own background if that fits, or else one colour, or else a gradient.
Formula with_their_sky(const Swatches& background, Formula formula);

}  // namespace raydial
