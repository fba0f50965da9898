#include <turbojpeg.h>

#include <raydial/error.hpp>

#include "image/codecs.hpp"

namespace raydial::codecs {
namespace {

using Handle = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Adobe's programs, which make nearly all such files, store the paper that each ink leaves bare.
void inks_to_colors(Texture& texture) {
  unsigned char* inks = data_of(texture);
  for (int left = texture.size.width * texture.size.height; left > 0; --left, inks += 4) {
    for (int c = 0; c < 3; ++c) inks[c] = static_cast<unsigned char>((inks[c] * inks[3] + 127) / 255);
    inks[3] = 255;
  }
}

}  // namespace

Texture decode_jpeg(std::string_view bytes) {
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
  Texture texture = blank_texture(checked_size(size.width, size.height, bytes.size()));
  texture.has_alpha = false;
  const bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
  check(tjDecompress2(jpeg.get(), data_of(bytes), bytes.size(), data_of(texture), size.width, 0, size.height,
                      has_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS));
  if (has_inks) inks_to_colors(texture);
  return texture;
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
