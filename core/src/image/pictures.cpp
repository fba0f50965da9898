#include "image/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <glm/common.hpp>
#include <raydial/files.hpp>

#include "image/codecs.hpp"
#include "image/texture.hpp"
#include "platform/disk.hpp"

namespace raydial {
namespace codecs {

Size checked_size(std::int64_t width, std::int64_t height, std::size_t file_length) {
  constexpr std::int64_t most_pixels_in_a_byte = 8192;  // What deflate makes of one bit a pixel.
  if (width < 1 || height < 1 || width > limits::texture_side || height > limits::texture_side) {
    throw Error(
        fmt::format("the picture is {} by {}; a side must be from 1 to {}", width, height, limits::texture_side));
  }
  if (file_length < static_cast<std::size_t>(width * height / most_pixels_in_a_byte)) cut_short();
  return {static_cast<int>(width), static_cast<int>(height)};
}

void cut_short() { throw Error("the picture is cut short: it holds fewer pixels than it claims"); }

void damaged(std::string_view reason) { throw Error(fmt::format("the picture is damaged or cut short ({})", reason)); }

std::string rgb_bytes(const Image& image) {
  std::string bytes(3 * image.pixels.size(), '\0');
  auto to = bytes.begin();
  for (const Pixel pixel : image.pixels) {
    for (const std::uint8_t level : {pixel.r, pixel.g, pixel.b}) *to++ = static_cast<char>(level);
  }
  return bytes;
}

}  // namespace codecs

namespace {

using namespace std::string_view_literals;

constexpr std::string_view exr_signature = "v/1\x01";

bool holds_radiance(std::string_view bytes) { return bytes.starts_with("#?") || bytes.starts_with(exr_signature); }

/// Light that is negative, endless or no number would spoil every pixel that it reaches.
LinearImage radiance_of(std::string_view bytes) {
  constexpr float brightest = 1e9F;
  LinearImage image = bytes.starts_with(exr_signature) ? codecs::decode_exr(bytes) : codecs::decode_hdr(bytes);
  for (glm::vec3& pixel : image.pixels) {
    for (int c = 0; c < 3; ++c) pixel[c] = pixel[c] > 0 ? std::min(pixel[c], brightest) : 0;
  }
  return image;
}

Image as_levels(const LinearImage& light) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(std::min(value, 1.0F))));
  };
  Image image(light.size);
  std::ranges::transform(light.pixels, image.pixels.begin(), [&](const glm::vec3& pixel) {
    return Pixel{.b = level(pixel.b), .g = level(pixel.g), .r = level(pixel.r)};
  });
  return image;
}

std::variant<Texture, Image> picture_in(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  bytes = without_byte_order_mark(bytes);  // PPM and XPM are text, and PowerShell writes it so, or as UTF-16.
  refuse_utf16(bytes);
  if (bytes.starts_with("\x89PNG")) return codecs::decode_png(bytes);
  if (bytes.starts_with("\xFF\xD8")) return codecs::decode_jpeg(bytes);
  if (bytes.starts_with("RIFF")) return codecs::decode_webp(bytes);
  if (bytes.starts_with("BM")) return codecs::decode_bmp(bytes);
  if (bytes.starts_with("/*")) return codecs::decode_xpm(bytes);
  for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (bytes.starts_with(signature)) return codecs::decode_tiff(bytes);
  }
  for (const std::string_view signature : {"P2", "P3", "P5", "P6"}) {
    if (bytes.starts_with(signature)) return codecs::decode_pnm(bytes);
  }
  if (holds_radiance(bytes)) return as_levels(radiance_of(bytes));
  if (bytes.starts_with("\xABKTX")) throw Error("KTX pictures cannot be read");
  if (bytes.starts_with("DDS ")) throw Error("DDS pictures cannot be read");
  return codecs::decode_other(bytes);
}

auto naming_errors(const std::string& name, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostics().front();
    throw Error(cause.message, name, 0, cause.hint);
  }
}

template <class Light>
void save_exr(const Raster<Light>& image, const fs::path& file) {
  if (picture_format(file) != PictureFormat::exr) {
    throw UsageError("only an .exr file takes a LinearImage", file.string());
  }
  const auto* values = reinterpret_cast<const float*>(image.pixels.data());
  write_bytes(file,
              naming_errors(file.string(), [&] { return codecs::encode_exr(values, image.size, Light::length()); }));
}

}  // namespace

PictureFormat picture_format(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".bmp") return PictureFormat::bmp;
  if (extension == ".png") return PictureFormat::png;
  if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::jpeg;
  if (extension == ".exr") return PictureFormat::exr;
  if (extension == ".ppm") return PictureFormat::ppm;
  throw UsageError("cannot write a picture of this type", file.string(), 0,
                   "end its name in .bmp, .png, .jpg, .ppm or .exr; a video's in .mp4, .webm or .gif");
}

Image decode_image(std::string_view bytes, const std::string& name) {
  auto picture = naming_errors(name, [&] { return picture_in(bytes); });
  const auto* texture = std::get_if<Texture>(&picture);
  return texture != nullptr ? image_of(*texture) : std::get<Image>(std::move(picture));
}

Texture decode_texture(std::string_view bytes, const std::string& name) {
  auto picture = naming_errors(name, [&] { return picture_in(bytes); });
  const auto* image = std::get_if<Image>(&picture);
  return image != nullptr ? texture_of(*image) : std::get<Texture>(std::move(picture));
}

LinearImage decode_radiance(std::string_view bytes, const std::string& name) {
  if (holds_radiance(bytes)) return naming_errors(name, [&] { return radiance_of(bytes); });
  const Image image = decode_image(bytes, name);
  LinearImage light(image.size);
  std::ranges::transform(image.pixels, light.pixels.begin(), [](Pixel p) {
    return glm::vec3(byte_to_linear(p.r), byte_to_linear(p.g), byte_to_linear(p.b));
  });
  return light;
}

std::string encode_image(const Image& image, PictureFormat format) {
  if (image.pixels.empty()) throw Error("cannot encode a picture with no pixels");
  switch (format) {
    case PictureFormat::bmp: return codecs::encode_bmp(image);
    case PictureFormat::png: return codecs::encode_png(image);
    case PictureFormat::jpeg: return codecs::encode_jpeg(image);
    case PictureFormat::ppm: return codecs::encode_ppm(image);
    case PictureFormat::exr: break;
  }
  throw UsageError("an .exr file takes a LinearImage");
}

Image load_image(const fs::path& file) { return decode_image(read_bytes(file), file.string()); }

void save_image(const Image& image, const fs::path& file) {
  const PictureFormat format = picture_format(file);
  if (format == PictureFormat::exr) throw UsageError("an .exr file takes a LinearImage", file.string());
  write_bytes(file, naming_errors(file.string(), [&] { return encode_image(image, format); }));
}

void save_image(const LinearImage& image, const fs::path& file) { save_exr(image, file); }

void save_rgba_image(const LinearRgbaImage& image, const fs::path& file) { save_exr(image, file); }

}  // namespace raydial
