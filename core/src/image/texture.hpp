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

/// Whether a picture holds normals, and not heights: it has colours, and they are vectors of length 1 that point out.
bool is_normal_map(const Image& image);

/// One level, for a decoder to fill. `texels` runs on beyond it by a third, where the mipmaps will go, and by `spare`.
Texture blank_texture(Size size, std::size_t spare = 0);

/// One level, to and from the order of channels that screens take.
Texture texture_of(const Image& image);
Image image_of(const Texture& texture);

/// For a texture of one level. Those of an sRGB picture are averaged as linear light. `has_alpha` becomes false unless
/// some texel is less than opaque.
void add_mipmaps(Texture& texture, Encoding encoding);

inline Texture make_texture(const Image& image, Encoding encoding) {
  Texture texture = texture_of(image);
  add_mipmaps(texture, encoding);
  return texture;
}

}  // namespace raydial
