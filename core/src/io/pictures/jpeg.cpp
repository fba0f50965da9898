#include <turbojpeg.h>

#include <raydial/error.hpp>

#include "io/pictures/codecs.hpp"

namespace raydial::codecs {
namespace {

using Handle = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Adobe's programs, which make nearly all such files, store the paper that each ink leaves bare.
void inks_to_colors(Image& image) {
  for (Pixel& pixel : image.pixels) {
    const auto [cyan, magenta, yellow, black] = pixel;
    const auto level = [bare = black](int ink) { return static_cast<std::uint8_t>((ink * bare + 127) / 255); };
    pixel = {.b = level(yellow), .g = level(magenta), .r = level(cyan)};
  }
}

}  // namespace

Image decode_jpeg(std::string_view bytes) {
  const Handle jpeg(tjInitDecompress(), tjDestroy);
  // The library only warns of stray bytes, which many cameras write, and of a file that ends too soon.
  const auto check = [&](int result) {
    if (result == 0) return;
    const bool is_fatal = tjGetErrorCode(jpeg.get()) == TJERR_FATAL;
    const std::string_view reason = tjGetErrorStr2(jpeg.get());
    if (is_fatal || reason.starts_with("Premature end")) damaged(reason);
  };
  Size size;
  int sampling = 0;
  int space = 0;
  check(tjDecompressHeader3(jpeg.get(), data_of(bytes), bytes.size(), &size.width, &size.height, &sampling, &space));
  Image image(checked_size(size.width, size.height, bytes.size()));
  const bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
  check(tjDecompress2(jpeg.get(), data_of(bytes), bytes.size(), data_of(image), size.width, 0, size.height,
                      has_inks ? TJPF_CMYK : TJPF_BGRA, TJFLAG_LIMITSCANS));
  if (has_inks) inks_to_colors(image);
  return image;
}

std::string encode_jpeg(const Image& image) {
  constexpr int quality = 95;
  const Handle jpeg(tjInitCompress(), tjDestroy);
  unsigned char* memory = nullptr;
  unsigned long length = 0;
  const int result = tjCompress2(jpeg.get(), &image.pixels[0].b, image.size.width, 0, image.size.height, TJPF_BGRX,
                                 &memory, &length, TJSAMP_444, quality, 0);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(memory, tjFree);
  if (result != 0) throw Error("cannot encode the picture");
  return {reinterpret_cast<const char*>(memory), length};
}

}  // namespace raydial::codecs
