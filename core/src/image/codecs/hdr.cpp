// Radiance's HDR: three mantissas and an exponent for each pixel.
#include <array>
#include <cmath>
#include <raydial/error.hpp>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"
#include "image/primaries.hpp"

namespace raydial::image::codecs {
namespace {

struct HdrHeader {
  glm::vec3 gain{1};  ///< What the light has been multiplied by since it was measured.
  Primaries primaries;
};

std::string_view take_hdr_line(std::string_view& rest) {
  const std::size_t end = rest.find('\n');
  if (end == std::string_view::npos) cut_short();
  return trim(take_bytes(rest, end + 1).substr(0, end));
}

HdrHeader take_hdr_header(std::string_view& rest) {
  HdrHeader header;
  for (std::string_view line = take_hdr_line(rest); !line.empty(); line = take_hdr_line(rest)) {
    const std::string_view key = take_bytes(line, line.find('=') + 1);
    const auto number = [&] { return static_cast<float>(parse_number(take_word(line)).value_or(0)); };
    const auto factor = [&] {
      const float value = number();
      return value > 0 ? value : 1;
    };
    if (key == "EXPOSURE=") header.gain *= factor();
    if (key == "COLORCORR=") header.gain *= glm::vec3{factor(), factor(), factor()};
    if (key == "PRIMARIES=") {
      header.primaries = {{number(), number()}, {number(), number()}, {number(), number()}, {number(), number()}};
    }
    if (key == "FORMAT=" && trim(line) != "32-bit_rle_rgbe") {
      throw Error("an HDR picture in the format " + in_quotes(line) + " cannot be read");
    }
  }
  return header;
}

/// Each of the four bytes has runs of its own.
void take_hdr_planes(std::string_view& rest, std::span<glm::u8vec4> row) {
  constexpr std::size_t repeats = 128;
  for (int channel = 0; channel < 4; ++channel) {
    for (std::size_t x = 0; x < row.size();) {
      const std::size_t code = take_byte(rest);
      const bool is_run = code > repeats;
      const std::size_t count = is_run ? code - repeats : code;
      if (count > row.size() - x) damaged("an HDR run is longer than its row");
      const unsigned char* values = data_of(take_bytes(rest, is_run ? 1 : count));
      for (std::size_t i = 0; i < count; ++i) row[x++][channel] = values[is_run ? 0 : i];
    }
  }
}

/// Whole pixels, among which (1, 1, 1, n) repeats the last one. Several in a row are the bytes of one count.
void take_hdr_pixels(std::string_view& rest, std::span<glm::u8vec4> row) {
  for (std::size_t x = 0, shift = 0; x < row.size();) {
    const glm::u8vec4 pixel{take_byte(rest), take_byte(rest), take_byte(rest), take_byte(rest)};
    const bool is_run = x > 0 && glm::u8vec3(pixel) == glm::u8vec3(1);
    const std::size_t count = is_run ? std::size_t{pixel.a} << shift : 1;
    if (count > row.size() - x || shift > 16) damaged("an HDR run is longer than its row");
    std::ranges::fill(row.subspan(x, count), is_run ? row[x - 1] : pixel);
    x += count;
    shift = is_run ? shift + 8 : 0;
  }
}

}  // namespace

DecodedPicture decode_hdr(std::string_view bytes, const Decoding& how) {
  constexpr int exponent_bias = 128 + 8;
  std::string_view rest = bytes;
  const HdrHeader header = take_hdr_header(rest);
  // As in "-Y 512 +X 1024": the axis that the rows follow one another on, and then the one that they run along.
  std::string_view line = take_hdr_line(rest);
  const auto take_count = [&] { return std::lround(std::clamp(parse_number(take_word(line)).value_or(0), 0.0, 1e9)); };
  const std::string slow_axis(take_word(line));
  const long height = take_count();
  const std::string axes = slow_axis + std::string(take_word(line));
  const auto names = [&](std::string_view axis) { return axes.find(axis) != std::string::npos; };
  if (axes.size() != 4 || names("-X") == names("+X") || names("-Y") == names("+Y")) damaged("bad HDR size");
  const Size size = checked_size(take_count(), height, bytes.size());

  std::array<glm::vec3, 256> scales{};
  for (int i = 1; i < 256; ++i) scales.at(i) = std::ldexp(1.0F, i - exponent_bias) / header.gain;
  const std::string planes_mark{2, 2, static_cast<char>(size.width / 256), static_cast<char>(size.width % 256)};
  LinearRgbaImage light(size);
  std::vector<glm::u8vec4> row(size.width);
  for (int y = 0; y < size.height; ++y) {
    how.keep_going();
    if (rest.starts_with(planes_mark)) {
      take_bytes(rest, planes_mark.size());
      take_hdr_planes(rest, row);
    } else {
      take_hdr_pixels(rest, row);
    }
    for (int x = 0; x < size.width; ++x) light.at(x, y) = {glm::vec3(row[x]) * scales[row[x].a], 1};
  }
  return FloatImage{upright(std::move(light), {names("-X"), names("+Y"), slow_axis.ends_with('X')}),
                    to_srgb_primaries(header.primaries)};
}

}  // namespace raydial::image::codecs
