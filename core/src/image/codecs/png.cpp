// PNG. libpng reads it. What is written is packed by libdeflate, which is far quicker than libpng's zlib.
#include <libdeflate.h>
#include <png.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <memory>
#include <raydial/error.hpp>

#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"

namespace raydial::image::codecs {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// libpng, reading from memory. It heeds no checksums, and unless asked no chunks but those of the pixels and EXIF.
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
      png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, data_of("eXIf"), 1);
#ifdef PNG_IGNORE_ADLER32
      png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
      png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_read_info(png, info);
    });
  }

  /// Into an `Image`, or a `DeepImage` if the file has 16 bits.
  template <class Value>
  Raster<Value> read_pixels(Raster<Value> image, const Decoding& how) {
    guarded([&] {
      std::is_same_v<Value, Pixel> ? png_set_bgr(png) : png_set_swap(png);
      png_set_expand(png);
      png_set_gray_to_rgb(png);
      png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png);
      png_read_update_info(png, info);
      for (int row = 0; row < passes * image.size.height; ++row) {
        how.keep_going();
        png_read_row(png, row_of(image, row % image.size.height), nullptr);
      }
    });
    png_uint_32 length = 0;
    png_byte* exif = nullptr;
    if (how.exif == Exif::heeded) png_get_eXIf_1(png, info, &length, &exif);
    return upright(std::move(image), exif_orientation({reinterpret_cast<const char*>(exif), length}));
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

/// `bytes_of(pixel)` gives an array of its four channels as the file has them.
template <class Value>
std::string png_of(const Raster<Value>& image, bool has_alpha, const auto& bytes_of) {
  using Bytes = decltype(bytes_of(Value()));
  constexpr std::size_t channel_bytes = sizeof(Bytes) / 4;
  constexpr std::uint8_t filter_above = PNG_FILTER_VALUE_UP;
  constexpr int effort = 2;  // Higher levels take several times as long, for a few percent.
  const auto [width, height] = image.size;
  const std::size_t pixel_bytes = (has_alpha ? 4 : 3) * channel_bytes;
  // Alpha is always written. Where there is none, the next pixel takes its place.
  std::vector<std::uint8_t> rows(pixel_bytes * image.pixels.size() + height + channel_bytes);
  std::uint8_t* to = rows.data();
  for (int y = 0; y < height; ++y) {
    *to++ = filter_above;
    for (int x = 0; x < width; ++x, to += pixel_bytes) {
      const Bytes pixel = bytes_of(image.at(x, y));
      const Bytes above = y > 0 ? bytes_of(image.at(x, y - 1)) : Bytes{};
      for (std::size_t i = 0; i < sizeof(Bytes); ++i) to[i] = pixel[i] - above[i];
    }
  }
  rows.resize(rows.size() - channel_bytes);
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(effort), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t length = libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), packed.get(), room);
  const char kind = has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
  std::string file(png_signature);
  add_chunk(file, "IHDR", big_endian(width) + big_endian(height) + std::string{8 * channel_bytes, kind, 0, 0, 0});
  add_chunk(file, "IDAT", {packed.get(), length});
  add_chunk(file, "IEND", {});
  return file;
}

}  // namespace

DecodedPicture decode_png(std::string_view bytes, const Decoding& how) {
  PngReader file(bytes);
  file.read_header();
  const Size size =
      checked_size(png_get_image_width(file.png, file.info), png_get_image_height(file.png, file.info), bytes.size());
  if (png_get_bit_depth(file.png, file.info) == 16) return file.read_pixels(DeepImage(size), how);
  return file.read_pixels(blank_image(size), how);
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
  const bool has_alpha = std::ranges::any_of(image.pixels, [](Pixel p) { return p.a < 255; });
  return png_of(image, has_alpha, [](Pixel p) { return std::array{p.r, p.g, p.b, p.a}; });
}

std::string encode_deep_png(const DeepImage& image) {
  const bool has_alpha = std::ranges::any_of(image.pixels, [](const glm::u16vec4& p) { return p.a < 0xFFFF; });
  return png_of(image, has_alpha, [](const glm::u16vec4& p) {
    return std::bit_cast<std::array<std::uint8_t, 8>>(
        std::array{__builtin_bswap16(p.r), __builtin_bswap16(p.g), __builtin_bswap16(p.b), __builtin_bswap16(p.a)});
  });
}

}  // namespace raydial::image::codecs
