// BMP, in the forms of Windows and OS/2.
#include <array>
#include <bit>
#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {
namespace {

constexpr std::uint32_t bmp_file_header = 14;
constexpr std::uint32_t oldest_bmp_header = 12;
constexpr std::uint32_t usual_bmp_header = 40;

enum class BmpPacking : std::uint32_t { none, runs_of_8_bits, runs_of_4_bits, masks, masks_with_alpha = 6 };

struct BmpLayout {
  Size size;
  bool is_top_down = false;
  unsigned bits = 0;
  BmpPacking packing = BmpPacking::none;
  std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0};  ///< Red, green, blue and alpha.
  std::array<Pixel, 256> palette;
  std::string_view rows;
};

std::size_t bmp_stride(std::size_t width, std::size_t bits) { return (width * bits + 31) / 32 * 4; }

BmpLayout bmp_layout(std::string_view bytes) {
  const auto header = value_at<std::uint32_t>(bytes, bmp_file_header);
  const bool is_oldest = header <= oldest_bmp_header;
  const std::int64_t width = is_oldest ? value_at<std::uint16_t>(bytes, 18) : value_at<std::int32_t>(bytes, 18);
  const std::int64_t height = is_oldest ? value_at<std::uint16_t>(bytes, 20) : value_at<std::int32_t>(bytes, 22);
  BmpLayout layout{checked_size(width, std::abs(height), bytes.size()), height < 0,
                   value_at<std::uint16_t>(bytes, is_oldest ? 24 : 28)};
  std::size_t palette = std::size_t{bmp_file_header} + header;
  layout.packing = value_at<BmpPacking>(bytes.substr(0, palette), 30);
  if (layout.bits == 16) layout.masks = {0x7C00, 0x3E0, 0x1F, 0};
  if (layout.packing == BmpPacking::masks || layout.packing == BmpPacking::masks_with_alpha) {
    // They follow the usual header, whether or not a longer one takes them in.
    const std::size_t first = bmp_file_header + usual_bmp_header;
    palette = std::max(palette, first + (layout.packing == BmpPacking::masks ? 12 : 16));
    for (std::size_t i = 0; i < 4; ++i) {
      layout.masks.at(i) = value_at<std::uint32_t>(bytes.substr(0, palette), first + 4 * i);
    }
  } else if (layout.packing > BmpPacking::masks) {
    throw Error("a BMP that holds a JPEG or a PNG cannot be read");
  }
  for (std::size_t i = 0; i < layout.palette.size(); ++i) {
    const auto [b, g, r] = value_at<std::array<std::uint8_t, 3>>(bytes, palette + i * (is_oldest ? 3 : 4));
    layout.palette.at(i) = {b, g, r};
  }
  layout.rows = bytes;
  take_bytes(layout.rows, std::max<std::size_t>(value_at<std::uint32_t>(bytes, 10), palette));
  return layout;
}

/// Pairs of a count and a value. A count of 0 ends a row, ends the picture, skips, or leads a list of single values.
Image bmp_runs(const BmpLayout& layout) {
  const bool has_nibbles = layout.packing == BmpPacking::runs_of_4_bits;
  std::string_view rest = layout.rows;
  Image image = blank_image(layout.size);
  const auto [width, height] = layout.size;
  int x = 0;
  int row = 0;
  const auto put = [&, width = width, height = height](int value, int place) {
    const int index = !has_nibbles ? value : place % 2 == 0 ? value / 16 : value % 16;
    if (x < width) image.at(x++, layout.is_top_down ? row : height - 1 - row) = layout.palette.at(index);
  };
  while (row < height) {
    const int count = take_byte(rest);
    const int value = take_byte(rest);
    for (int i = 0; i < count; ++i) put(value, i);
    if (count > 0) continue;
    if (value == 1) break;
    if (value == 0) {
      x = 0;
      ++row;
    } else if (value == 2) {
      x = std::min(x + take_byte(rest), width);
      row += take_byte(rest);
    } else {
      const int length = has_nibbles ? (value + 1) / 2 : value;
      const unsigned char* values = data_of(take_bytes(rest, length + length % 2));
      for (int i = 0; i < value; ++i) put(values[has_nibbles ? i / 2 : i], i);
    }
  }
  return image;
}

Pixel bmp_pixel(const BmpLayout& layout, const unsigned char* row, std::size_t x) {
  const unsigned char* from = row + x * layout.bits / 8;
  if (layout.bits <= 8) return layout.palette[*from >> (8 - layout.bits - x * layout.bits % 8) & ~(~0U << layout.bits)];
  if (layout.bits == 24) return {from[0], from[1], from[2]};
  const std::uint32_t bits = from[0] | from[1] << 8U | (layout.bits == 32 ? from[2] << 16U | from[3] << 24U : 0);
  const auto level = [&](int channel) { return masked_level(bits, layout.masks[channel]); };
  return {level(2), level(1), level(0), level(3)};
}

}  // namespace

DecodedPicture decode_bmp(std::string_view bytes, const Decoding& how) {
  const BmpLayout layout = bmp_layout(bytes);
  if (layout.packing == BmpPacking::runs_of_8_bits || layout.packing == BmpPacking::runs_of_4_bits) {
    return bmp_runs(layout);
  }
  if (layout.bits > 32 || (layout.bits != 24 && !std::has_single_bit(layout.bits))) damaged("bad BMP depth");
  const auto [width, height] = layout.size;
  const std::size_t stride = bmp_stride(width, layout.bits);
  if (layout.rows.size() < stride * (height - 1) + (width * layout.bits + 7) / 8) cut_short();
  Image image = blank_image(layout.size);
  for (int y = 0; y < height; ++y) {
    how.keep_going();
    const unsigned char* row = data_of(layout.rows) + stride * (layout.is_top_down ? y : height - 1 - y);
    for (int x = 0; x < width; ++x) image.at(x, y) = bmp_pixel(layout, row, x);
  }
  drop_unused_alpha(image);
  return image;
}

std::string encode_bmp(const Image& image) {
  constexpr std::uint32_t start = bmp_file_header + usual_bmp_header;
  constexpr std::uint32_t one_plane_of_24_bits = 1 | 24 << 16;
  const std::uint32_t width = image.size.width;
  const std::uint32_t height = image.size.height;
  const std::size_t stride = bmp_stride(width, 24);
  const auto length = static_cast<std::uint32_t>(start + stride * height);
  const std::array<std::uint32_t, 7> header{length, 0, start, usual_bmp_header, width, height, one_plane_of_24_bits};
  std::string bytes = std::string("BM").append(reinterpret_cast<const char*>(header.data()), sizeof header);
  bytes.resize(length);
  for (int y = 0; y < image.size.height; ++y) {
    char* to = &bytes[start + stride * (height - 1 - y)];
    for (int x = 0; x < image.size.width; ++x, to += 3) std::memcpy(to, &image.at(x, y), 3);
  }
  return bytes;
}

}  // namespace raydial::image::codecs
