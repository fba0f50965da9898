// A picture with all the precision of its file, and what can be made of it.
#pragma once

#include <glm/glm.hpp>
#include <raydial/image.hpp>
#include <variant>

namespace raydial::image {

/// Levels of 16 bits: red, green, blue and straight alpha.
using DeepImage = Raster<glm::u16vec4>;

/// Floats as the file has them, which may be negative, endless or no number. Alpha is premultiplied.
struct FloatImage {
  LinearRgbaImage values;
  glm::mat3 to_srgb_primaries{1};  ///< For values that are light.
};

using DecodedPicture = std::variant<Image, DeepImage, FloatImage>;

/// Floats are light, which is clipped at 1 and encoded as sRGB.
Image as_colors(DecodedPicture picture);

/// Floats are numbers, which are only clipped.
Image as_data(DecodedPicture picture);

/// Each pixel is a height of 24 bits, from the mean of the channels. Red is its highest byte, and blue its lowest.
Image as_heights(DecodedPicture picture);

/// Levels are sRGB. The light is finite and not negative.
LinearImage as_radiance(const DecodedPicture& picture);

/// Whether a picture holds normals, and not heights: it has colours, and they are vectors of length 1 that point out.
bool is_normal_map(const Image& image);

/// A picture to be filled, with room behind it for mipmaps, so that it can become a texture without being copied.
Image blank_image(Size size);

}  // namespace raydial::image
