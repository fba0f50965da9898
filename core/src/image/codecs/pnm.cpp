// PPM and PGM, as text or binary, which many first ray tracers write.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {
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

DecodedPicture decode_pnm(std::string_view bytes, const Decoding& how) {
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
  const auto filled = [&](auto image, double most, const auto& pixel_of) {
    const auto take_level = [&] {
      double level = is_text ? take_number(rest) : *from++;
      if (!is_text && white > 255) level = 256 * level + *from++;
      return static_cast<std::uint16_t>(std::lround(std::clamp(level / white, 0.0, 1.0) * most));
    };
    for (int y = 0; y < size.height; ++y) {
      how.keep_going();
      for (int x = 0; x < size.width; ++x) {
        image.at(x, y) =
            pixel_of(is_grey ? glm::u16vec3(take_level()) : glm::u16vec3{take_level(), take_level(), take_level()});
      }
    }
    return image;
  };
  if (white > 255) return filled(DeepImage(size), 0xFFFF, [](glm::u16vec3 rgb) { return glm::u16vec4(rgb, 0xFFFF); });
  return filled(blank_image(size), 0xFF, [](glm::u8vec3 rgb) { return Pixel{rgb.b, rgb.g, rgb.r}; });
}

std::string encode_ppm(const Image& image) {
  std::string bytes = fmt::format("P6\n{} {}\n255\n", image.size.width, image.size.height);
  bytes.resize(bytes.size() + 3 * image.pixels.size());
  auto to = bytes.end() - 3 * std::ssize(image.pixels);
  for (const Pixel pixel : image.pixels) {
    for (const std::uint8_t level : {pixel.r, pixel.g, pixel.b}) *to++ = static_cast<char>(level);
  }
  return bytes;
}

}  // namespace raydial::image::codecs
