// The flat picture that Photoshop keeps at the end of a PSD, after the layers.
#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {
namespace {

constexpr std::uint16_t psd_white = 0xFFFF;

unsigned take_psd_short(std::string_view& rest) {
  const unsigned high = take_byte(rest);
  return 256 * high + take_byte(rest);
}

std::string_view take_psd_section(std::string_view& rest) {
  const std::uint32_t length = big_endian_at(take_bytes(rest, 4), 0);
  return take_bytes(rest, length);
}

/// Apple's PackBits.
std::string take_packed_row(std::string_view& rest, std::size_t length) {
  constexpr std::size_t no_run = 128;
  std::string row;
  while (row.size() < length) {
    const std::size_t code = take_byte(rest);
    if (code < no_run) row += take_bytes(rest, code + 1);
    if (code > no_run) row.append(257 - code, take_bytes(rest, 1)[0]);
  }
  return row;
}

/// A further channel is a saved selection, unless the layers are counted by a negative number or have a mark.
bool psd_has_alpha(std::string_view layers) {
  return (big_endian_at(layers, 0) > 0 && value_at<std::int8_t>(layers, 4) < 0) ||
         layers.find("8BIMMt16") != std::string_view::npos;
}

/// Photoshop lays the colours over white. ImageMagick does not, which shows in a colour that is too dark for its alpha.
void take_off_white(DeepImage& image) {
  constexpr int rounding = 2 * 257;
  const auto is_too_dark = [](glm::u16vec4 p) { return std::min({p.r, p.g, p.b}) + rounding < psd_white - p.a; };
  if (std::ranges::any_of(image.pixels, is_too_dark)) return;
  for (glm::u16vec4& pixel : image.pixels) {
    for (int c = 0; c < 3 && pixel.a < psd_white; ++c) {
      std::uint16_t ink = psd_white - pixel[c];
      divide_by_alpha(ink, pixel.a);
      pixel[c] = psd_white - ink;
    }
  }
}

}  // namespace

DecodedPicture decode_psd(std::string_view bytes, const Decoding& how) {
  constexpr unsigned grey_mode = 1;
  constexpr unsigned rgb_mode = 3;
  std::string_view rest = bytes;
  const std::uint32_t version = big_endian_at(take_bytes(rest, 12), 2) % 0x10000;
  const int channels = static_cast<int>(take_psd_short(rest));
  const std::string_view sides = take_bytes(rest, 8);
  const Size size = checked_size(big_endian_at(sides, 4), big_endian_at(sides, 0), bytes.size());
  const unsigned bits = take_psd_short(rest);
  const unsigned mode = take_psd_short(rest);
  const int colors = mode == grey_mode ? 1 : 3;
  if (version != 1 || (bits != 8 && bits != 16) || (mode != grey_mode && mode != rgb_mode) || channels < colors) {
    throw Error("a PSD can be read only if it is grey or RGB, of 8 or 16 bits");
  }
  take_psd_section(rest);  // The palette.
  take_psd_section(rest);  // The resources.
  const bool has_alpha = psd_has_alpha(take_psd_section(rest)) && channels > colors;
  const unsigned packing = take_psd_short(rest);
  if (packing > 1) damaged("bad PSD compression");
  if (packing == 1) take_bytes(rest, std::size_t{2} * channels * size.height);  // The length of each row.

  DeepImage image(size);
  const std::size_t length = size.width * bits / 8;
  for (int channel = 0; channel < colors + (has_alpha ? 1 : 0); ++channel) {
    for (int y = 0; y < size.height; ++y) {
      how.keep_going();
      const std::string row = packing == 1 ? take_packed_row(rest, length) : std::string(take_bytes(rest, length));
      std::string_view levels = row;
      for (int x = 0; x < size.width; ++x) {
        image.at(x, y)[channel < colors ? channel : 3] = bits == 8 ? 257 * take_byte(levels) : take_psd_short(levels);
      }
    }
  }
  for (glm::u16vec4& pixel : image.pixels) {
    if (colors == 1) pixel.g = pixel.b = pixel.r;
    if (!has_alpha) pixel.a = psd_white;
  }
  take_off_white(image);
  return image;
}

}  // namespace raydial::image::codecs
