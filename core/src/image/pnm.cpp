// PPM and PGM, as text or binary, which many first ray tracers write. stb ignores their level of white.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "image/codecs.hpp"

namespace raydial::codecs {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

double take_number(std::string_view& text) {
  const auto skip_to = [&](std::size_t at) { text.remove_prefix(std::min(at, text.size())); };
  for (skip_to(text.find_first_not_of(blanks)); text.starts_with('#'); skip_to(text.find_first_not_of(blanks))) {
    skip_to(text.find_first_of("\r\n"));
  }
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n\v\f#"));
  if (word.empty()) cut_short();
  skip_to(word.size());
  const auto number = parse_number(word);
  if (!number) damaged(in_quotes(word) + " is not a number");
  return std::clamp(*number, -1e9, 1e9);
}

}  // namespace

Image decode_pnm(std::string_view bytes) {
  const bool is_text = bytes[1] == '2' || bytes[1] == '3';
  const bool is_grey = bytes[1] == '2' || bytes[1] == '5';
  std::string_view rest = bytes.substr(2);
  const long width = std::lround(take_number(rest));
  const long height = std::lround(take_number(rest));
  const Size size = checked_size(width, height, bytes.size());
  const double white = take_number(rest);
  if (white < 1) damaged("its level of white is below 1");
  const std::size_t length =
      static_cast<std::size_t>(width * height) * (is_grey ? 1 : 3) * (is_text || white > 255 ? 2 : 1);
  if (rest.size() < length + (is_text ? 0 : 1)) cut_short();
  // One blank ends the header. A header written as text on Windows has two.
  const unsigned char* from = data_of(rest) + (rest.starts_with("\r\n") && rest.size() > length + 1 ? 2 : 1);
  const auto take_level = [&] {
    double level = is_text ? take_number(rest) : *from++;
    if (!is_text && white > 255) level = 256 * level + *from++;
    return static_cast<std::uint8_t>(std::lround(std::clamp(level / white, 0.0, 1.0) * 255));
  };
  Image image(size);
  for (Pixel& pixel : image.pixels) {
    pixel.r = take_level();
    pixel.g = is_grey ? pixel.r : take_level();
    pixel.b = is_grey ? pixel.r : take_level();
  }
  return image;
}

std::string encode_ppm(const Image& image) {
  return fmt::format("P6\n{} {}\n255\n", image.size.width, image.size.height) + rgb_bytes(image);
}

}  // namespace raydial::codecs
