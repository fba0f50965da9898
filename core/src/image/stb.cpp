// The simple types, through stb: BMP, TGA, GIF, PSD and Radiance's HDR.

// A private stb: Draco exports an old copy, as may an embedding program, and the linker would take those.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_JPEG
#define STBI_NO_PNG
#define STBI_NO_PNM
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION

#include <stb_image.h>
#include <stb_image_write.h>

#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "image/codecs.hpp"

namespace raydial::codecs {
namespace {

template <class T>
using Owner = std::unique_ptr<T, decltype(&stbi_image_free)>;

int length_of(std::string_view bytes) {
  return static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
}

Size stb_size(std::string_view bytes) {
  Size size;
  if (stbi_info_from_memory(data_of(bytes), length_of(bytes), &size.width, &size.height, nullptr) == 0) {
    throw Error("this is not a picture that can be read", {}, 0,
                "the types are PNG, JPEG, WebP, TIFF, BMP, PPM, XPM, TGA, GIF, HDR and EXR");
  }
  // A top-down BMP's height is negative.
  return checked_size(size.width, std::abs(static_cast<std::int64_t>(size.height)), bytes.size());
}

/// stb pads what is missing, so a file that has fewer than `least_bits` for each pixel is caught here. A fourth byte
/// that is 0 all over was never meant as alpha.
Image decode(std::string_view bytes, std::size_t least_bits, bool has_alpha) {
  Size size = stb_size(bytes);
  if (bytes.size() < least_bits * size.width * size.height / 8) cut_short();
  int channels = 0;
  const Owner<stbi_uc> rgba(
      stbi_load_from_memory(data_of(bytes), length_of(bytes), &size.width, &size.height, &channels, 4),
      stbi_image_free);
  if (!rgba) damaged(stbi_failure_reason());
  Image image(size);
  std::copy_n(rgba.get(), sizeof(Pixel) * image.pixels.size(), data_of(image));
  swap_red_and_blue(image);
  if (!has_alpha || std::ranges::all_of(image.pixels, [](Pixel p) { return p.a == 0; })) {
    for (Pixel& pixel : image.pixels) pixel.a = 255;
  }
  return image;
}

enum class BmpPacking : std::uint32_t { none, runs_of_8_bits, runs_of_4_bits, masks };

/// Pairs of a count and a value. A count of 0 ends a row, ends the picture, skips, or leads a list of single values.
Image decode_bmp_runs(std::string_view bytes, bool has_nibbles) {
  const std::size_t palette = std::size_t{14} + value_at<std::uint32_t>(bytes, 14);
  Image image(checked_size(value_at<std::int32_t>(bytes, 18), value_at<std::int32_t>(bytes, 22), bytes.size()));
  std::size_t at = value_at<std::uint32_t>(bytes, 10);
  const auto take = [&]() -> int {
    if (at >= bytes.size()) cut_short();
    return data_of(bytes)[at++];
  };
  std::int64_t x = 0;
  int y = image.size.height - 1;
  const auto put = [&](int value, int place) {
    const std::size_t index = !has_nibbles ? value : place % 2 == 0 ? value / 16 : value % 16;
    const auto [b, g, r, unused] = value_at<std::array<std::uint8_t, 4>>(bytes, palette + 4 * index);
    if (x < image.size.width) image.at(static_cast<int>(x++), y) = {b, g, r};
  };
  while (y >= 0) {
    const int count = take();
    const int value = take();
    for (int i = 0; i < count; ++i) put(value, i);
    if (count > 0) continue;
    if (value == 1) break;
    if (value == 0) {
      x = 0;
      --y;
    } else if (value == 2) {
      x += take();
      y -= take();
    } else {
      const std::size_t start = at;
      for (int i = 0, single = 0; i < value; ++i) {
        if (!has_nibbles || i % 2 == 0) single = take();
        put(single, i);
      }
      at += (at - start) % 2;
    }
  }
  return image;
}

/// Version 2 of the format may say in an extension what the fourth byte is. Otherwise the header counts the alpha bits.
bool tga_has_alpha(std::string_view bytes) {
  constexpr std::size_t footer = 26;
  constexpr std::size_t attributes_field = 494;
  constexpr int first_real_alpha = 3;
  if (bytes.size() > footer && bytes.substr(bytes.size() - 18).starts_with("TRUEVISION-XFILE")) {
    const std::size_t extension = value_at<std::uint32_t>(bytes, bytes.size() - footer);
    if (extension > 0) return value_at<std::uint8_t>(bytes, extension + attributes_field) >= first_real_alpha;
  }
  return value_at<std::uint8_t>(bytes, 17) % 16 > 0;
}

}  // namespace

Image decode_bmp(std::string_view bytes) {
  constexpr std::size_t oldest_header = 12;
  if (value_at<std::uint32_t>(bytes, 14) <= oldest_header) return decode(bytes, 1, false);
  const auto packing = value_at<BmpPacking>(bytes, 30);
  if (packing == BmpPacking::runs_of_8_bits || packing == BmpPacking::runs_of_4_bits) {
    return decode_bmp_runs(bytes, packing == BmpPacking::runs_of_4_bits);
  }
  return decode(bytes, value_at<std::uint8_t>(bytes, 28), packing == BmpPacking::masks);
}

Image decode_other(std::string_view bytes) {
  constexpr int first_packed_tga = 9;
  if (bytes.starts_with("GIF8") || bytes.starts_with("8BPS") || bytes.starts_with("S\x80")) {
    return decode(bytes, 0, true);
  }
  const bool is_packed = value_at<std::uint8_t>(bytes, 2) >= first_packed_tga;
  return decode(bytes, is_packed ? 0 : value_at<std::uint8_t>(bytes, 16), tga_has_alpha(bytes));
}

LinearImage decode_hdr(std::string_view bytes) {
  Size size = stb_size(bytes);
  // Past the end stb reads runs of no length for ever. Filler makes it come to an end, and shows that it went there.
  struct Source {
    std::string_view rest;
    bool ran_out = false;
  } source{bytes};
  const stbi_io_callbacks calls{[](void* user, char* to, int length) {
                                  Source& from = *static_cast<Source*>(user);
                                  if (from.rest.empty()) {
                                    from.ran_out = true;
                                    std::fill_n(to, length, '\1');
                                    return length;
                                  }
                                  const std::size_t got = from.rest.copy(to, length);
                                  from.rest.remove_prefix(got);
                                  return static_cast<int>(got);
                                },
                                [](void* /*source*/, int /*length*/) {},
                                [](void* user) { return static_cast<int>(static_cast<Source*>(user)->ran_out); }};
  int channels = 0;
  const Owner<float> rgb(stbi_loadf_from_callbacks(&calls, &source, &size.width, &size.height, &channels, 3),
                         stbi_image_free);
  if (source.ran_out) cut_short();
  if (!rgb) damaged(stbi_failure_reason());
  LinearImage image(size);
  std::copy_n(rgb.get(), 3 * image.pixels.size(), reinterpret_cast<float*>(image.pixels.data()));
  return image;
}

std::string encode_bmp(const Image& image) {
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  std::string bytes;
  if (stbi_write_bmp_to_func(append, &bytes, image.size.width, image.size.height, 3, rgb_bytes(image).data()) == 0) {
    throw Error("cannot encode the picture");
  }
  return bytes;
}

}  // namespace raydial::codecs
