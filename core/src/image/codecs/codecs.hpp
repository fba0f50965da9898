// The functions of `picture_codecs`, a file for each type, and what they share. They throw `Error` with no file name,
// which `decode_picture` adds.
#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "image/pictures.hpp"

namespace raydial::image::codecs {

DecodedPicture decode_bmp(std::string_view bytes, const Decoding& how);
DecodedPicture decode_exr(std::string_view bytes, const Decoding& how);
DecodedPicture decode_gif(std::string_view bytes, const Decoding& how);
DecodedPicture decode_hdr(std::string_view bytes, const Decoding& how);
DecodedPicture decode_jpeg(std::string_view bytes, const Decoding& how);
DecodedPicture decode_pfm(std::string_view bytes, const Decoding& how);
DecodedPicture decode_png(std::string_view bytes, const Decoding& how);
DecodedPicture decode_pnm(std::string_view bytes, const Decoding& how);
DecodedPicture decode_psd(std::string_view bytes, const Decoding& how);
DecodedPicture decode_tga(std::string_view bytes, const Decoding& how);
DecodedPicture decode_tiff(std::string_view bytes, const Decoding& how);
DecodedPicture decode_webp(std::string_view bytes, const Decoding& how);
DecodedPicture decode_xpm(std::string_view bytes, const Decoding& how);

/// Empty if it has none.
std::string png_color_profile(std::string_view bytes);

std::string encode_bmp(const Image& image);
std::string encode_jpeg(const Image& image);
std::string encode_pfm(const LinearImage& image);
std::string encode_png(const Image& image);
std::string encode_deep_png(const DeepImage& image);
std::string encode_ppm(const Image& image);
/// `values` holds the channels of each pixel in turn: red, green, blue and, if there are four, alpha.
std::string encode_exr(const float* values, Size size, int channel_count);
std::string encode_layers(const Layers& layers);

/// Refuses a size that is past the limit, or more than a file of this length can hold.
Size checked_size(std::int64_t width, std::int64_t height, std::size_t file_length);

[[noreturn]] void cut_short();
[[noreturn]] void damaged(std::string_view reason);

/// Takes so many bytes off the front, or finds the picture cut short.
inline std::string_view take_bytes(std::string_view& rest, std::size_t count) {
  if (count > rest.size()) cut_short();
  rest.remove_prefix(count);
  return {rest.data() - count, count};
}

inline std::uint8_t take_byte(std::string_view& rest) { return take_bytes(rest, 1)[0]; }

/// The bits under a mask, as a level from 0 to 255.
std::uint8_t masked_level(std::uint32_t bits, std::uint32_t mask);

/// A fourth byte that is 0 all over was never meant as alpha.
void drop_unused_alpha(Image& image);

/// Undoes the multiplication of a level by its alpha.
template <class Level>
void divide_by_alpha(Level& level, Level alpha) {
  constexpr std::uint64_t white = std::numeric_limits<Level>::max();
  if (alpha > 0) level = static_cast<Level>(std::min((level * white + alpha / 2) / alpha, white));
}

inline const unsigned char* data_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

template <class Value>
unsigned char* row_of(Raster<Value>& raster, int y) {
  return reinterpret_cast<unsigned char*>(&raster.at(0, y));
}

}  // namespace raydial::image::codecs
