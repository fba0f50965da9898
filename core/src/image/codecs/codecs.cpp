#include "image/codecs/codecs.hpp"

#include <fmt/format.h>

#include <bit>
#include <raydial/error.hpp>

#include "base/limits.hpp"

namespace raydial::image::codecs {

Size checked_size(std::int64_t width, std::int64_t height, std::size_t file_length) {
  constexpr std::int64_t most_pixels_in_a_byte = 8192;  // What deflate makes of one bit a pixel.
  if (width < 1 || height < 1 || width > limits::texture_side || height > limits::texture_side) {
    throw Error(
        fmt::format("the picture is {} by {}; a side must be from 1 to {}", width, height, limits::texture_side));
  }
  if (file_length < static_cast<std::size_t>(width * height / most_pixels_in_a_byte)) cut_short();
  return {static_cast<int>(width), static_cast<int>(height)};
}

void cut_short() { throw Error("the picture is cut short: it holds fewer pixels than it claims"); }

void damaged(std::string_view reason) { throw Error(fmt::format("the picture is damaged or cut short ({})", reason)); }

std::uint8_t masked_level(std::uint32_t bits, std::uint32_t mask) {
  if (mask == 0) return 0;
  const std::uint64_t white = mask >> std::countr_zero(mask);
  const std::uint64_t level = (bits & mask) >> std::countr_zero(mask);
  return static_cast<std::uint8_t>(white == 255 ? level : (255 * level + white / 2) / white);
}

void drop_unused_alpha(Image& image) {
  if (std::ranges::any_of(image.pixels, [](Pixel p) { return p.a > 0; })) return;
  for (Pixel& pixel : image.pixels) pixel.a = 255;
}

}  // namespace raydial::image::codecs
