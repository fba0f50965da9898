// Makes each level of a texture from the one above it.
#pragma once

#include <raydial/image.hpp>
#include <span>

#include "scene/assets.hpp"

namespace raydial::image {

/// Rounded down, to 1 by 1.
inline Size half_of(Size size) { return {std::max(size.width / 2, 1), std::max(size.height / 2, 1)}; }

/// Fills row `y` of the level below one of this size.
void halve_row(const Pixel* above, Size size, TextureUse use, int y, std::span<Pixel> row);

}  // namespace raydial::image
