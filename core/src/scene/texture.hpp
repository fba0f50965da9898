#pragma once

#include <raydial/image.hpp>

#include "scene/assets.hpp"

namespace raydial {

/// An sRGB level from 0 to 1 as linear light, and back.
double srgb_to_linear(double level);
double linear_to_srgb(double light);

/// The same for the three levels of a colour, and by a table for a level from 0 to 255.
Color srgb_to_linear(const Color& levels);
float byte_to_linear(std::uint8_t level);

/// Builds the mipmaps. Those of an sRGB picture are averaged as linear light.
Texture make_texture(const Image& image, Encoding encoding);

}  // namespace raydial
