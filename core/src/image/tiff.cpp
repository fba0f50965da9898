#include <tiffio.h>

#include <algorithm>
#include <cstdio>

#include "image/codecs.hpp"

namespace raydial::codecs {
namespace {

/// A file in memory, as libtiff reads it.
struct Stream {
  std::string_view bytes;
  toff_t position = 0;
  std::array<char, 200> error{};

  static Stream& of(thandle_t handle) { return *static_cast<Stream*>(handle); }

  static tmsize_t read(thandle_t handle, void* to, tmsize_t length) {
    Stream& self = of(handle);
    if (self.position > self.bytes.size()) return 0;
    const std::size_t got = self.bytes.copy(static_cast<char*>(to), length, self.position);
    self.position += got;
    return static_cast<tmsize_t>(got);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    Stream& self = of(handle);
    return self.position = offset + (from == SEEK_CUR ? self.position : from == SEEK_END ? self.bytes.size() : 0);
  }

  [[gnu::format(printf, 4, 0)]] static int note_error(TIFF* /*file*/, void* handle, const char* /*module*/,
                                                      const char* format, va_list arguments) {
    std::vsnprintf(of(handle).error.data(), of(handle).error.size(), format, arguments);
    return 1;
  }
};

/// The library multiplies colours by their alpha.
void divide_by_alpha(Image& image) {
  for (Pixel& pixel : image.pixels) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (std::uint8_t* level : {&pixel.r, &pixel.g, &pixel.b}) {
      *level = static_cast<std::uint8_t>(std::min((*level * 255 + pixel.a / 2) / pixel.a, 255));
    }
  }
}

}  // namespace

Image decode_tiff(std::string_view bytes) {
  Stream stream{bytes};
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Stream::note_error, &stream);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), Stream::note_error, &stream);
  const auto close = [](thandle_t /*stream*/) { return 0; };
  const auto length = [](thandle_t handle) -> toff_t { return Stream::of(handle).bytes.size(); };
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
      TIFFClientOpenExt("TIFF", "rm", &stream, Stream::read, Stream::read, Stream::seek, close, length, nullptr,
                        nullptr, options.get()),
      TIFFClose);
  if (!tiff) damaged(stream.error.data());
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  Image image(checked_size(width, height, bytes.size()));
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, reinterpret_cast<std::uint32_t*>(data_of(image)),
                                ORIENTATION_TOPLEFT, 1) == 0) {
    damaged(stream.error.data());
  }
  swap_red_and_blue(image);
  divide_by_alpha(image);
  return image;
}

}  // namespace raydial::codecs
