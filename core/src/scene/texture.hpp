#pragma once

#include <raydial/image.hpp>

#include "scene/assets.hpp"

namespace raydial {

/// An sRGB level from 0 to 1 as linear light, and back.
double srgb_to_linear(double level);
double linear_to_srgb(double light);

/// Builds the mipmaps. Those of an sRGB picture are averaged as linear light.
Texture make_texture(const Image& image, Encoding encoding);

}  // namespace raydial
