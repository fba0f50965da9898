// Which hues a picture has, wherever they lie. No fault in a camera or a shape changes that much.
#pragma once

#include <raydial/image.hpp>

namespace raydial::compare {

/// Whether the two have several hues in common, and hardly any other.
bool share_a_palette(const Image& a, const Image& b);

}  // namespace raydial::compare
