// TIFF, through libtiff.
#include <tiffio.h>

#include <array>
#include <cstdio>
#include <glm/gtc/packing.hpp>
#include <memory>
#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"

namespace raydial::image::codecs {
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

template <class T>
T tiff_field(TIFF* tiff, std::uint32_t tag, T usual = 0) {
  TIFFGetField(tiff, tag, &usual);
  return usual;
}

/// What the numbers of a pixel are.
struct TiffSamples {
  explicit TiffSamples(TIFF* tiff)
      : count(tiff_field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL, 1)),
        bits(tiff_field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE, 1)),
        format(tiff_field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)),
        model(
            tiff_field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC, count < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)),
        colors(model == PHOTOMETRIC_RGB ? 3 : 1) {
    std::uint16_t extras = 0;
    const std::uint16_t* meanings = nullptr;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &meanings);
    for (int i = 0; i < extras && alpha < 0; ++i) {
      if (meanings[i] == EXTRASAMPLE_UNSPECIFIED) continue;
      alpha = count - extras + i;
      is_premultiplied = meanings[i] == EXTRASAMPLE_ASSOCALPHA;
    }
  }

  /// Greys or RGB in whole bytes. The library's own conversion would cut those to 8 bits, and take any channel for
  /// alpha.
  [[nodiscard]] bool are_plain() const {
    const bool has_known_depth = bits == 16 || bits == 32 || bits == (format == SAMPLEFORMAT_IEEEFP ? 64 : 8);
    return model <= PHOTOMETRIC_RGB && count >= colors && format <= SAMPLEFORMAT_VOID && has_known_depth;
  }

  void read(std::string_view chunk, std::size_t index, float& value) const {
    value = bits == 16   ? glm::unpackHalf1x16(value_at<std::uint16_t>(chunk, 2 * index))
            : bits == 32 ? value_at<float>(chunk, 4 * index)
                         : static_cast<float>(value_at<double>(chunk, 8 * index));
  }

  void read(std::string_view chunk, std::size_t index, std::uint16_t& level) const {
    const std::size_t end = (index + 1) * bits / 8;
    level = bits == 8 ? 257 * value_at<std::uint8_t>(chunk, index) : value_at<std::uint16_t>(chunk, end - 2);
    if (format == SAMPLEFORMAT_INT) level ^= bits == 8 ? 0x8080U : 0x8000U;
  }

  int count, bits, format, model, colors;
  int alpha = -1;  ///< Which of them it is.
  bool is_premultiplied = false;
};

/// A picture is cut into strips or tiles. Each holds all the samples of its pixels, or those of one plane.
template <class Value>
Raster<Value> tiff_samples(TIFF* tiff, Size size, typename Value::value_type white, const Decoding& how) {
  const TiffSamples samples(tiff);
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const bool has_planes = tiff_field<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::uint32_t strip_rows = tiff_field<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP, size.height);
  const Size step = checked_size(
      is_tiled ? tiff_field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : size.width,
      is_tiled ? tiff_field<std::uint32_t>(tiff, TIFFTAG_TILELENGTH) : std::min<std::uint32_t>(strip_rows, size.height),
      limits::file_bytes);
  const std::size_t stride = has_planes ? 1 : samples.count;
  const std::size_t length = stride * step.width * step.height * samples.bits / 8;
  if (length > limits::file_bytes) damaged("a strip is too large");
  const auto chunk = std::make_unique_for_overwrite<char[]>(length);
  Raster<Value> image(size);
  const auto read_chunk = [&](int left, int top, int sample) {
    how.keep_going();
    const auto room = static_cast<tmsize_t>(length);
    const tmsize_t got = is_tiled
                             ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, sample), chunk.get(), room)
                             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, sample), chunk.get(), room);
    if (got < 0) damaged(Stream::of(TIFFClientdata(tiff)).error.data());
    return std::string_view(chunk.get(), got);
  };
  for (int top = 0; top < size.height; top += step.height) {
    for (int left = 0; left < size.width; left += step.width) {
      std::string_view numbers;
      for (int channel = 0; channel < 4; ++channel) {
        const int sample = channel < samples.colors ? channel : channel == 3 ? samples.alpha : -1;
        if (sample < 0) continue;
        if (channel == 0 || has_planes) numbers = read_chunk(left, top, sample);
        for (int y = 0; y < std::min(step.height, size.height - top); ++y) {
          for (int x = 0; x < std::min(step.width, size.width - left); ++x) {
            samples.read(numbers, stride * (y * step.width + x) + (has_planes ? 0 : sample),
                         image.at(left + x, top + y)[channel]);
          }
        }
      }
    }
  }
  for (Value& pixel : image.pixels) {
    if (samples.model == PHOTOMETRIC_MINISWHITE) pixel.r = white - pixel.r;
    if (samples.colors == 1) pixel.g = pixel.b = pixel.r;
    if (samples.alpha < 0) pixel.a = white;
  }
  return image;
}

DecodedPicture tiff_picture(TIFF* tiff, std::size_t file_length, const Decoding& how) {
  const Size size = checked_size(tiff_field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                                 tiff_field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH), file_length);
  const int orientation = tiff_field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  const auto turned = [&](auto image) { return upright(std::move(image), numbered_orientation(orientation)); };
  const TiffSamples samples(tiff);
  if (samples.are_plain() && samples.format == SAMPLEFORMAT_IEEEFP) {
    LinearRgbaImage light = tiff_samples<glm::vec4>(tiff, size, 1, how);
    for (glm::vec4& pixel : light.pixels) {
      if (!samples.is_premultiplied) pixel = {glm::vec3(pixel) * pixel.a, pixel.a};
    }
    return FloatImage{turned(std::move(light))};
  }
  if (samples.are_plain()) {
    DeepImage image = tiff_samples<glm::u16vec4>(tiff, size, 0xFFFF, how);
    for (glm::u16vec4& pixel : image.pixels) {
      for (int c = 0; c < 3 && samples.is_premultiplied; ++c) divide_by_alpha(pixel[c], pixel.a);
    }
    return turned(std::move(image));
  }
  std::array<char, 1024> reason{};
  if (TIFFRGBAImageOK(tiff, reason.data()) == 0) {
    throw Error("this kind of TIFF cannot be read (" + std::string(reason.data()) + ")");
  }
  Image image = blank_image(size);
  auto* pixels = reinterpret_cast<std::uint32_t*>(row_of(image, 0));
  if (TIFFReadRGBAImageOriented(tiff, size.width, size.height, pixels, orientation, 1) == 0) {
    damaged(Stream::of(TIFFClientdata(tiff)).error.data());
  }
  for (Pixel& pixel : image.pixels) pixel = {.b = pixel.r, .g = pixel.g, .r = pixel.b};
  return turned(std::move(image));
}

}  // namespace

DecodedPicture decode_tiff(std::string_view bytes, const Decoding& how) {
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
  return tiff_picture(tiff.get(), bytes.size(), how);
}

}  // namespace raydial::image::codecs
