// PNG. libpng reads every kind. Nearly all the time of loading a model goes into plain 8-bit PNGs, so those
// take a shorter way through libdeflate, whose inflation is far faster than zlib's.
#include <libdeflate.h>
#include <png.h>

#include <csetjmp>
#include <raydial/error.hpp>
#include <span>

#include "base/bytes.hpp"
#include "image/codecs.hpp"
#include "image/png_filters.hpp"

namespace raydial::codecs {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t chunk_frame = 12;  // Its length, type and checksum.
constexpr std::uint32_t opaque_bits = 0xFF000000;

/// libpng, reading from memory. It heeds no checksums, and unless asked no chunks but those that make the pixels.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    if (info == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  void read_header(int profile_handling = PNG_HANDLE_CHUNK_NEVER) {
    guarded([&] {
      png_set_read_fn(png, this, take);
      png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
      png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_keep_unknown_chunks(png, profile_handling, data_of("iCCP"), 1);
      png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_read_info(png, info);
    });
  }

  void read_rgba(Texture& texture) {
    guarded([&] {
      png_set_expand(png);
      png_set_strip_16(png);
      png_set_gray_to_rgb(png);
      png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png);
      png_read_update_info(png, info);
      for (int row = 0; row < passes * texture.size.height; ++row) {
        png_read_row(png, data_of(texture) + sizeof(Pixel) * texture.size.width * (row % texture.size.height), nullptr);
      }
    });
  }

  png_struct* png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_struct*, const char*) {});
  png_info* info = png_create_info_struct(png);

 private:
  /// libpng leaves `calls` by a jump if it fails, so they must hold nothing that has a destructor.
  void guarded(const auto& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) damaged(reason_);
    calls();
  }

  static void fail(png_struct* own, const char* reason) {
    static_cast<PngReader*>(png_get_error_ptr(own))->reason_ = reason;
    png_longjmp(own, 1);
  }

  static void take(png_struct* own, png_byte* to, std::size_t length) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(own))->rest_;
    if (length > rest.size()) png_error(own, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), length));
  }

  std::string_view rest_;
  std::string reason_;
};

/// Gives each texel the colour that its first byte stands for: one from the palette, or else a grey.
void look_up_colors(Texture& texture, const PngReader& file) {
  png_color* palette = nullptr;
  int entries = 0;
  if (png_get_color_type(file.png, file.info) == PNG_COLOR_TYPE_PALETTE) {
    png_get_PLTE(file.png, file.info, &palette, &entries);
  }
  std::array<std::uint32_t, 256> colors{};
  for (std::uint32_t i = 0; i < colors.size(); ++i) colors[i] = opaque_bits | (entries > 0 ? 0 : i * 0x010101);
  for (int i = 0; i < entries; ++i) colors.at(i) |= palette[i].red | palette[i].green << 8U | palette[i].blue << 16U;
  for (std::int32_t& texel :
       std::span(texture.texels).first(std::size_t{1} * texture.size.width * texture.size.height)) {
    texel = static_cast<std::int32_t>(colors[static_cast<std::uint8_t>(texel)]);
  }
}

/// Nothing if the picture is of another kind, or damaged.
std::optional<Texture> decode_plain(std::string_view bytes, const PngReader& file, Size size) {
  const int channels = png_get_channels(file.png, file.info);
  if (png_get_bit_depth(file.png, file.info) != 8 || png_get_interlace_type(file.png, file.info) != 0 ||
      channels == 2) {
    return std::nullopt;
  }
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
  if (channels == 1) look_up_colors(texture, file);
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
  PngReader file(bytes);
  file.read_header();
  const Size size =
      checked_size(png_get_image_width(file.png, file.info), png_get_image_height(file.png, file.info), bytes.size());
  if (auto texture = decode_plain(bytes, file, size)) return std::move(*texture);
  Texture texture = blank_texture(size);
  file.read_rgba(texture);
  return texture;
}

std::string png_color_profile(std::string_view bytes) {
  constexpr std::size_t most_bytes = 16 << 20;
  PngReader file(bytes);
  png_set_chunk_malloc_max(file.png, most_bytes);
  try {
    file.read_header(PNG_HANDLE_CHUNK_AS_DEFAULT);
  } catch (const Error& /*decoding the picture tells of that*/) {
    return "";
  }
  char* name = nullptr;
  int compression = 0;
  png_byte* profile = nullptr;
  png_uint_32 length = 0;
  const bool found = png_get_iCCP(file.png, file.info, &name, &compression, &profile, &length) != 0;
  return found ? std::string(reinterpret_cast<const char*>(profile), length) : "";
}

std::string encode_png(const Image& image) {
  constexpr std::uint8_t filter_above = PNG_FILTER_VALUE_UP;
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
  const char kind = has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
  std::string file(png_signature);
  add_chunk(file, "IHDR", big_endian(width) + big_endian(height) + std::string{8, kind, 0, 0, 0});
  add_chunk(file, "IDAT", {packed.get(), length});
  add_chunk(file, "IEND", {});
  return file;
}

}  // namespace raydial::codecs
