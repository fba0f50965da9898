// One decoder for each type of picture. They throw `Error` with no file name, which `decode_image` adds.
#pragma once

#include <raydial/image.hpp>
#include <string_view>

#include "image/pictures.hpp"
#include "image/texture.hpp"

namespace raydial::codecs {

Texture decode_png(std::string_view bytes);
Texture decode_jpeg(std::string_view bytes);
Texture decode_webp(std::string_view bytes);
Image decode_tiff(std::string_view bytes);
Image decode_pnm(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_xpm(std::string_view bytes);
/// TGA, which has no signature, and the rare types: GIF, PSD and PIC.
Image decode_other(std::string_view bytes);
LinearImage decode_hdr(std::string_view bytes);
LinearImage decode_exr(std::string_view bytes);

/// Empty if it has none.
std::string png_color_profile(std::string_view bytes);

std::string encode_png(const Image& image);
std::string encode_jpeg(const Image& image);
std::string encode_bmp(const Image& image);
std::string encode_ppm(const Image& image);
/// `values` holds the channels of each pixel in turn: red, green, blue and, if there are four, alpha.
std::string encode_exr(const float* values, Size size, int channel_count);

/// Refuses a size that is past the limit, or more than a file of this length can hold.
Size checked_size(std::int64_t width, std::int64_t height, std::size_t file_length);

[[noreturn]] void cut_short();
[[noreturn]] void damaged(std::string_view reason);

/// Red, green and blue of each pixel in turn.
std::string rgb_bytes(const Image& image);

inline const unsigned char* data_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
inline unsigned char* data_of(Image& image) { return reinterpret_cast<unsigned char*>(image.pixels.data()); }
inline unsigned char* data_of(Texture& texture) { return reinterpret_cast<unsigned char*>(texture.texels.data()); }

/// For libraries that give red first.
inline void swap_red_and_blue(Image& image) {
  for (Pixel& pixel : image.pixels) std::swap(pixel.r, pixel.b);
}

}  // namespace raydial::codecs
