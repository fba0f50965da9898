// Pixels that are wrong beyond anything that scaling, anti-aliasing or JPEG could do.
#pragma once

#include "compare/pixels/likeness.hpp"

namespace raydial::compare {

/// 1 where theirs is well outside the colours of our pixel and its neighbours. The room grows with the contrast nearby.
/// JPEG keeps brightness far better than hue, so in a `lossy` picture each has its own.
Raster<std::uint8_t> find_strays(Engine& engine, const Image& ours, const Image& theirs, bool lossy);

/// The colour of a picture that has just one, if the rim where a window's frame may be is left out.
std::optional<Pixel> only_color(const Image& picture);

}  // namespace raydial::compare
