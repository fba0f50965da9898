// Truevision's TGA.
#include <fmt/format.h>

#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"

namespace raydial::image::codecs {
namespace {

enum class TgaKind { mapped = 1, color, grey };
enum class TgaAlpha { none, straight = 3, premultiplied };

/// Version 2 of the format may say in an extension what the fourth byte is. Otherwise the header counts the alpha bits.
TgaAlpha tga_alpha(std::string_view bytes) {
  constexpr std::size_t footer = 26;
  constexpr std::size_t attributes_field = 494;
  if (bytes.size() > footer && bytes.substr(bytes.size() - 18).starts_with("TRUEVISION-XFILE")) {
    const std::size_t extension = value_at<std::uint32_t>(bytes, bytes.size() - footer);
    if (extension > 0) return TgaAlpha{value_at<std::uint8_t>(bytes, extension + attributes_field)};
  }
  return value_at<std::uint8_t>(bytes, 17) % 16 > 0 ? TgaAlpha::straight : TgaAlpha::none;
}

Pixel tga_color(std::string_view value, bool is_grey) {
  const unsigned char* from = data_of(value);
  if (is_grey || value.size() == 1) return {from[0], from[0], from[0], value.size() > 1 ? from[1] : Pixel().a};
  if (value.size() > 2) return {from[0], from[1], from[2], value.size() > 3 ? from[3] : Pixel().a};
  const auto bits = value_at<std::uint16_t>(value, 0);
  return {masked_level(bits, 0x1F), masked_level(bits, 0x3E0), masked_level(bits, 0x7C00)};
}

bool is_tga_depth(int bits) { return bits == 15 || (bits > 0 && bits <= 32 && bits % 8 == 0); }

/// TGA has no signature, so a header that makes no sense belongs to some other file.
[[noreturn]] void refuse_as_no_picture() {
  std::vector<std::string_view> names;
  for (const PictureCodec& codec : picture_codecs()) names.push_back(codec.name);
  throw Error("this is not a picture that can be read", {}, 0, fmt::format("the types are {}", fmt::join(names, ", ")));
}

}  // namespace

DecodedPicture decode_tga(std::string_view bytes, const Decoding& how) {
  constexpr std::size_t header = 18;
  constexpr int has_runs = 8;
  constexpr int from_right = 16;
  constexpr int from_top = 32;
  constexpr int repeats = 128;
  const auto byte = [&](std::size_t at) -> int { return value_at<std::uint8_t>(bytes, at); };
  const auto word = [&](std::size_t at) -> int { return value_at<std::uint16_t>(bytes, at); };
  const TgaKind kind{byte(2) & ~has_runs};
  const bool has_palette = byte(1) == 1;
  if (bytes.size() < header || byte(1) > 1 || kind < TgaKind::mapped || kind > TgaKind::grey ||
      !is_tga_depth(byte(16)) || (kind == TgaKind::mapped && !(has_palette && is_tga_depth(byte(7))))) {
    refuse_as_no_picture();
  }
  const Size size = checked_size(word(12), word(14), bytes.size());
  const std::size_t entry_length = (byte(7) + 7) / 8;
  const std::size_t value_length = (byte(16) + 7) / 8;
  std::string_view rest = bytes;
  take_bytes(rest, header + byte(0));
  const std::string_view palette = take_bytes(rest, has_palette ? word(5) * entry_length : 0);
  const TgaAlpha alpha = tga_alpha(bytes);
  const auto take_pixel = [&] {
    std::string_view value = take_bytes(rest, value_length);
    if (kind == TgaKind::mapped) {
      const int index = (value_length == 1 ? data_of(value)[0] : value_at<std::uint16_t>(value, 0)) - word(3);
      if (index < 0 || index >= word(5)) damaged("a TGA pixel has no colour");
      value = palette.substr(index * entry_length, entry_length);
    }
    Pixel pixel = tga_color(value, kind == TgaKind::grey);
    if (alpha < TgaAlpha::straight) pixel.a = 255;
    if (alpha == TgaAlpha::premultiplied) {
      for (std::uint8_t* level : {&pixel.r, &pixel.g, &pixel.b}) divide_by_alpha(*level, pixel.a);
    }
    return pixel;
  };
  if (rest.size() * repeats < std::size_t{1} * size.width * size.height) cut_short();
  Image image = blank_image(size);
  for (auto to = image.pixels.begin(); to != image.pixels.end();) {
    how.keep_going();
    const int packet = (byte(2) & has_runs) != 0 ? take_byte(rest) : repeats - 1;
    const auto count = std::min<std::ptrdiff_t>(packet % repeats + 1, image.pixels.end() - to);
    to = packet >= repeats ? std::fill_n(to, count, take_pixel()) : std::generate_n(to, count, take_pixel);
  }
  drop_unused_alpha(image);
  return upright(std::move(image), {(byte(17) & from_right) != 0, (byte(17) & from_top) == 0});
}

}  // namespace raydial::image::codecs
