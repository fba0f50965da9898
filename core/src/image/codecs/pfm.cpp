// PFM: rows of plain floats from the bottom up, in which research renderers keep their light.
#include <fmt/format.h>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {

DecodedPicture decode_pfm(std::string_view bytes, const Decoding& how) {
  const std::size_t channels = bytes[1] == 'F' ? 3 : 1;
  std::string_view rest = bytes.substr(2);
  std::array<double, 3> header{};
  for (double& value : header) {
    const auto number = parse_number(take_word(rest));
    if (!number) damaged("its header is not three numbers");
    value = std::clamp(*number, -1e9, 1e9);
  }
  const Size size = checked_size(std::lround(header[0]), std::lround(header[1]), bytes.size());
  const std::size_t length = sizeof(float) * channels * size.width * size.height;
  if (rest.size() <= length) cut_short();
  std::size_t at = rest.starts_with("\r\n") && rest.size() > length + 1 ? 2 : 1;
  const auto take = [&] {
    // The sign of the scale tells the order of the bytes.
    const std::uint32_t bits = header[2] < 0 ? value_at<std::uint32_t>(rest, at) : big_endian_at(rest, at);
    at += sizeof(float);
    return std::bit_cast<float>(bits) * static_cast<float>(std::abs(header[2]));
  };
  FloatImage image{LinearRgbaImage(size)};
  for (int y = size.height - 1; y >= 0; --y) {
    how.keep_going();
    for (int x = 0; x < size.width; ++x) {
      image.values.at(x, y) = {channels == 1 ? glm::vec3(take()) : glm::vec3{take(), take(), take()}, 1};
    }
  }
  return image;
}

std::string encode_pfm(const LinearImage& image) {
  const bool is_grey = std::ranges::all_of(image.pixels, [](const glm::vec3& p) { return p.r == p.g && p.g == p.b; });
  const std::size_t length = is_grey ? sizeof(float) : sizeof(glm::vec3);
  std::string bytes = fmt::format("P{}\n{} {}\n-1\n", is_grey ? 'f' : 'F', image.size.width, image.size.height);
  std::size_t at = bytes.size();
  bytes.resize(at + length * image.pixels.size());
  for (int y = image.size.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.size.width; ++x, at += length) std::memcpy(&bytes[at], &image.at(x, y), length);
  }
  return bytes;
}

}  // namespace raydial::image::codecs
