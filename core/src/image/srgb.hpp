// Between sRGB's levels and linear light.
#pragma once

#include <cstdint>
#include <raydial/scene.hpp>

namespace raydial::image {

/// An sRGB level from 0 to 1 as linear light, and back.
double srgb_to_linear(double level);
double linear_to_srgb(double light);

/// The same for the three levels of a colour, and by a table for a level from 0 to 255.
Color srgb_to_linear(const Color& levels);
float byte_to_linear(std::uint8_t level);

}  // namespace raydial::image
