// PNG. libspng reads every kind. Nearly all the time of loading a model goes into plain 8-bit colour PNGs, so those
// take a shorter way through libdeflate, whose inflation is far faster than zlib's.
#include <libdeflate.h>
#include <spng.h>

#include <raydial/error.hpp>

#include "io/bytes.hpp"
#include "io/pictures/codecs.hpp"

namespace raydial::codecs {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t chunk_frame = 12;  // Its length, type and checksum.

enum class RowFilter : std::uint8_t { none, left, above, mean, paeth };

using Bytes = std::uint8_t __attribute__((vector_size(4)));
using Levels = std::int16_t __attribute__((vector_size(8)));

Levels levels_at(const void* address) {
  Bytes bytes;
  std::memcpy(&bytes, address, sizeof bytes);
  return __builtin_convertvector(bytes, Levels);
}

Levels magnitude(Levels value) { return value < 0 ? -value : value; }

template <RowFilter filter>
Levels predicted(Levels left, Levels above, Levels corner) {
  if constexpr (filter == RowFilter::none) return Levels{};
  if constexpr (filter == RowFilter::left) return left;
  if constexpr (filter == RowFilter::above) return above;
  if constexpr (filter == RowFilter::mean) return (left + above) >> 1;
  const Levels from_left = magnitude(above - corner);
  const Levels from_above = magnitude(left - corner);
  const Levels from_corner = magnitude(left + above - corner - corner);
  const Levels nearer = from_above <= from_corner ? above : corner;
  return from_left <= (from_above < from_corner ? from_above : from_corner) ? left : nearer;
}

/// Works on four channels at once. With three, the fourth lane holds rubbish.
template <RowFilter filter>
void unfilter(const std::uint8_t* from, std::size_t channels, const Pixel* row_above, Pixel* row, int width) {
  Levels left{};
  Levels corner{};
  for (int x = 0; x < width; ++x, from += channels) {
    const Levels above = levels_at(row_above + x);
    left = (levels_at(from) + predicted<filter>(left, above, corner)) & 255;
    corner = above;
    row[x] = std::bit_cast<Pixel>(__builtin_convertvector(left, Bytes));
  }
}

/// Nothing if the picture is of another kind, or damaged.
std::optional<Image> decode_plain(std::string_view bytes, const spng_ihdr& header, Size size) {
  const bool has_alpha = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  if (header.bit_depth != 8 || header.interlace_method != 0) return std::nullopt;
  if (!has_alpha && header.color_type != SPNG_COLOR_TYPE_TRUECOLOR) return std::nullopt;
  std::string packed;
  packed.reserve(bytes.size());
  for (std::size_t at = signature.size(); at + chunk_frame <= bytes.size();
       at += chunk_frame + big_endian_at(bytes, at)) {
    if (bytes.substr(at + 4, 4) == "tRNS") return std::nullopt;
    if (bytes.substr(at + 4, 4) == "IDAT") packed += bytes.substr(at + 8, big_endian_at(bytes, at));
  }
  const std::size_t channels = has_alpha ? 4 : 3;
  const std::size_t stride = 1 + channels * size.width;
  const std::size_t length = stride * size.height;
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(length + 1);
  rows[length] = 0;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater || libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), rows.get(), length,
                                              nullptr) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  using enum RowFilter;
  constexpr std::array unfilters{unfilter<none>, unfilter<left>, unfilter<above>, unfilter<mean>, unfilter<paeth>};
  const std::vector<Pixel> zeros(size.width, {.a = 0});
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    const std::uint8_t* row = &rows[y * stride];
    if (*row >= unfilters.size()) return std::nullopt;
    unfilters[*row](row + 1, channels, y > 0 ? &image.at(0, y - 1) : zeros.data(), &image.at(0, y), size.width);
  }
  const std::uint8_t least_alpha = has_alpha ? 0 : 255;
  for (Pixel& p : image.pixels) p = {p.r, p.g, p.b, std::max(p.a, least_alpha)};
  return image;
}

std::string big_endian(std::size_t number) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(__builtin_bswap32(static_cast<std::uint32_t>(number)));
  return {bytes.data(), bytes.size()};
}

void add_chunk(std::string& file, std::string_view type, std::string_view data) {
  file += big_endian(data.size());
  const std::size_t start = file.size();
  file.append(type).append(data);
  file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

}  // namespace

Image decode_png(std::string_view bytes) {
  const auto check = [](int result) {
    if (result != 0) damaged(spng_strerror(result));
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
  spng_ihdr header{};
  check(spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE));
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  check(spng_get_ihdr(png.get(), &header));
  const Size size = checked_size(header.width, header.height, bytes.size());
  if (auto image = decode_plain(bytes, header, size)) return std::move(*image);
  Image image(size);
  check(spng_decode_image(png.get(), data_of(image), sizeof(Pixel) * image.pixels.size(), SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS));
  swap_red_and_blue(image);
  return image;
}

std::string encode_png(const Image& image) {
  constexpr int effort = 2;  // Higher levels take several times as long, for a few percent.
  const bool has_alpha = std::ranges::any_of(image.pixels, [](Pixel p) { return p.a < 255; });
  const auto [width, height] = image.size;
  std::vector<std::uint8_t> rows((has_alpha ? 4 : 3) * image.pixels.size() + height);
  auto to = rows.begin();
  for (int y = 0; y < height; ++y) {
    *to++ = static_cast<std::uint8_t>(RowFilter::above);
    for (int x = 0; x < width; ++x) {
      const Pixel pixel = image.at(x, y);
      const Pixel above = y > 0 ? image.at(x, y - 1) : Pixel{.a = 0};
      *to++ = pixel.r - above.r;
      *to++ = pixel.g - above.g;
      *to++ = pixel.b - above.b;
      if (has_alpha) *to++ = pixel.a - above.a;
    }
  }
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(effort), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t length = libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), packed.get(), room);
  const char kind = has_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
  std::string file(signature);
  add_chunk(file, "IHDR", big_endian(width) + big_endian(height) + std::string{8, kind, 0, 0, 0});
  add_chunk(file, "IDAT", {packed.get(), length});
  add_chunk(file, "IEND", {});
  return file;
}

}  // namespace raydial::codecs
