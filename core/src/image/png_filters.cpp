// A pixel needs those to its left and above, so a row cannot be split among SIMD lanes. Four rows can, if each lags one
// pixel behind the row above it.
#include "image/png_filters.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace raydial::codecs {
namespace {

/// One pixel for each row of a band, by channels and as wholes.
using BandLevels = std::uint8_t __attribute__((vector_size(4 * png_band)));
using BandPixels = std::uint32_t __attribute__((vector_size(4 * png_band)));

BandLevels least(BandLevels a, BandLevels b) { return a < b ? a : b; }
BandLevels gap(BandLevels a, BandLevels b) { return (a < b ? b : a) - least(a, b); }

/// Whichever of the three is nearest to left + above - corner. If left and above lie on one side of the corner, it
/// cannot be the corner, so no distance needs more than 8 bits.
BandLevels paeth(BandLevels left, BandLevels above, BandLevels corner) {
  const BandLevels from_left = gap(above, corner);
  const BandLevels from_above = gap(left, corner);
  const auto one_side = std::bit_cast<BandLevels>((least(left, corner) == corner) == (least(above, corner) == corner));
  const BandLevels from_corner = gap(from_left, from_above) | one_side;
  const BandLevels from_others = least(from_above, from_corner);
  return least(from_left, from_others) == from_left ? left : from_others == from_above ? above : corner;
}

class Band {
 public:
  static constexpr int filter_count = 5;

  /// `filters` has the number of each row's filter in all four bytes.
  explicit Band(BandPixels filters) {
    for (std::uint8_t i = 1; i < filter_count; ++i) {
      uses_[i - 1] = std::bit_cast<BandLevels>(std::bit_cast<BandLevels>(filters) == i);
    }
  }

  /// Takes the next filtered pixel of each row, and the finished one above the top row's.
  BandPixels step(BandPixels filtered, std::uint32_t above_top) {
    const BandPixels lowered = __builtin_shufflevector(BandPixels{}, std::bit_cast<BandPixels>(left_), 3, 4, 5, 6);
    const auto above = std::bit_cast<BandLevels>(lowered | BandPixels{above_top});
    const BandLevels mean = (left_ & above) + ((left_ ^ above) >> 1);
    const BandLevels simple = (uses_[0] & left_) | (uses_[1] & above) | (uses_[2] & mean);
    left_ = std::bit_cast<BandLevels>(filtered) + simple + (uses_[3] & paeth(left_, above, corner_));
    corner_ = above;
    return std::bit_cast<BandPixels>(left_);
  }

 private:
  std::array<BandLevels, filter_count - 1> uses_{};
  BandLevels left_{};
  BandLevels corner_{};
};

}  // namespace

[[gnu::flatten]] bool unfilter_png(const unsigned char* rows, Size size, int channels, std::uint32_t fill,
                                   std::int32_t* texels) {
  const std::ptrdiff_t width = size.width;
  const std::ptrdiff_t stride = 1 + channels * width;
  for (int top = 0; top < size.height; top += png_band) {
    const int height = std::min(png_band, size.height - top);
    const unsigned char* from = rows + top * stride;
    std::int32_t* to = texels + top * width;
    BandPixels filters{};
    for (int row = 0; row < height; ++row) {
      if (from[row * stride] >= Band::filter_count) return false;
      filters[row] = from[row * stride] * 0x01010101U;
    }
    Band band(filters);
    const auto step = [&](std::ptrdiff_t x, const auto& is_inside) {
      const auto load = [&](int row) {
        std::uint32_t pixel = 0;
        if (is_inside(row)) std::memcpy(&pixel, from + row * stride + 1 + (x - row) * channels, sizeof pixel);
        return pixel;
      };
      const BandPixels pixels =
          band.step(BandPixels{load(0), load(1), load(2), load(3)}, top > 0 && is_inside(0) ? to[x - width] : 0) | fill;
#pragma GCC unroll 4
      for (int row = 0; row < png_band; ++row) {
        if (is_inside(row)) to[row * width + x - row] = static_cast<std::int32_t>(pixels[row]);
      }
    };
    for (std::ptrdiff_t x = 0; x < width + png_band - 1; ++x) {
      for (; height == png_band && x >= png_band - 1 && x < width; ++x) step(x, [](int /*row*/) { return true; });
      step(x, [&](int row) { return row < height && x >= row && x - row < width; });
    }
  }
  return true;
}

}  // namespace raydial::codecs
