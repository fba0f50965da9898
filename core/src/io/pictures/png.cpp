// PNG. libspng reads every kind. Nearly all the time of loading a model goes into plain 8-bit PNGs, so those
// take a shorter way through libdeflate, whose inflation is far faster than zlib's.
#include <libdeflate.h>
#include <spng.h>

#include <raydial/error.hpp>
#include <span>

#include "io/bytes.hpp"
#include "io/pictures/codecs.hpp"
#include "io/pictures/png_filters.hpp"

namespace raydial::codecs {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t chunk_frame = 12;  // Its length, type and checksum.
constexpr std::uint32_t opaque_bits = 0xFF000000;

/// Gives each texel the colour that its first byte stands for: one from the palette, or else a grey.
void look_up_colors(Texture& texture, const spng_plte& palette) {
  std::array<std::uint32_t, 256> colors{};
  for (std::uint32_t i = 0; i < colors.size(); ++i) {
    colors[i] = opaque_bits | (palette.n_entries > 0 ? std::bit_cast<std::uint32_t>(palette.entries[i]) : i * 0x010101);
  }
  for (std::int32_t& texel :
       std::span(texture.texels).first(std::size_t{1} * texture.size.width * texture.size.height)) {
    texel = static_cast<std::int32_t>(colors[static_cast<std::uint8_t>(texel)]);
  }
}

/// Nothing if the picture is of another kind, or damaged.
std::optional<Texture> decode_plain(std::string_view bytes, spng_ctx* png, const spng_ihdr& header, Size size) {
  const int kind = header.color_type;
  const int channels = kind == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4 : kind == SPNG_COLOR_TYPE_TRUECOLOR ? 3 : 1;
  if (header.bit_depth != 8 || header.interlace_method != 0 || kind == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) {
    return std::nullopt;
  }
  spng_plte palette{};
  if (kind == SPNG_COLOR_TYPE_INDEXED && spng_get_plte(png, &palette) != 0) return std::nullopt;
  std::string packed;
  packed.reserve(bytes.size());
  for (std::size_t at = png_signature.size(); at + chunk_frame <= bytes.size();
       at += chunk_frame + big_endian_at(bytes, at)) {
    if (bytes.substr(at + 4, 4) == "tRNS") return std::nullopt;
    if (bytes.substr(at + 4, 4) == "IDAT") packed += bytes.substr(at + 8, big_endian_at(bytes, at));
  }
  // The rows are inflated into the far end of the texture's own memory.
  Texture texture = blank_texture(size, std::size_t{png_band + 1} * size.width);
  texture.has_alpha = channels == 4;
  const std::size_t length = (1 + std::size_t{1} * channels * size.width) * size.height;
  unsigned char* rows = data_of(texture) + sizeof(Pixel) * (texture.texels.size() - 1) - length;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater ||
      libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), rows, length, nullptr) !=
          LIBDEFLATE_SUCCESS ||
      !unfilter_png(rows, size, channels, texture.has_alpha ? 0 : opaque_bits, texture.texels.data())) {
    return std::nullopt;
  }
  if (channels == 1) look_up_colors(texture, palette);
  return texture;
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

Texture decode_png(std::string_view bytes) {
  const auto check = [](int result) {
    if (result != 0) damaged(spng_strerror(result));
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
  spng_ihdr header{};
  check(spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE));
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  check(spng_get_ihdr(png.get(), &header));
  const Size size = checked_size(header.width, header.height, bytes.size());
  if (auto texture = decode_plain(bytes, png.get(), header, size)) return std::move(*texture);
  Texture texture = blank_texture(size);
  check(spng_decode_image(png.get(), data_of(texture), sizeof(Pixel) * texture.texels.size(), SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS));
  return texture;
}

std::string png_color_profile(std::string_view bytes) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  constexpr std::size_t most_bytes = 16 << 20;
  spng_iccp profile{};
  const bool found = spng_set_chunk_limits(png.get(), most_bytes, most_bytes) == 0 &&
                     spng_set_png_buffer(png.get(), bytes.data(), bytes.size()) == 0 &&
                     spng_get_iccp(png.get(), &profile) == 0;
  return found ? std::string(profile.profile, profile.profile_len) : "";
}

std::string encode_png(const Image& image) {
  constexpr std::uint8_t filter_above = SPNG_FILTER_UP;
  constexpr int effort = 2;  // Higher levels take several times as long, for a few percent.
  const bool has_alpha = std::ranges::any_of(image.pixels, [](Pixel p) { return p.a < 255; });
  const auto [width, height] = image.size;
  std::vector<std::uint8_t> rows((has_alpha ? 4 : 3) * image.pixels.size() + height);
  auto to = rows.begin();
  for (int y = 0; y < height; ++y) {
    *to++ = filter_above;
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
  std::string file(png_signature);
  add_chunk(file, "IHDR", big_endian(width) + big_endian(height) + std::string{8, kind, 0, 0, 0});
  add_chunk(file, "IDAT", {packed.get(), length});
  add_chunk(file, "IEND", {});
  return file;
}

}  // namespace raydial::codecs
