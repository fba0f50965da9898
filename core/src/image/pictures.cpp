#include "image/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/files.hpp>

#include "image/codecs/codecs.hpp"
#include "platform/disk.hpp"

namespace raydial::image {

std::span<const PictureCodec> picture_codecs() {
  using namespace codecs;
  using namespace std::string_view_literals;
  // A type with no signature comes last, and gets whatever no other takes.
  static const std::vector<PictureCodec> table{
      {"PNG", {".png"}, {"\x89PNG"}, decode_png, PictureFormat::png, encode_png},
      {"JPEG", {".jpg", ".jpeg"}, {"\xFF\xD8"}, decode_jpeg, PictureFormat::jpeg, encode_jpeg},
      {"BMP", {".bmp"}, {"BM"}, decode_bmp, PictureFormat::bmp, encode_bmp},
      {"PPM", {".ppm", ".pgm", ".pnm"}, {"P2", "P3", "P5", "P6"}, decode_pnm, PictureFormat::ppm, encode_ppm},
      {"EXR", {".exr"}, {"v/1\x01"}, decode_exr, PictureFormat::exr, nullptr, true},
      {"HDR", {".hdr"}, {"#?"}, decode_hdr, std::nullopt, nullptr, true},
      {"PFM", {".pfm"}, {"PF", "Pf"}, decode_pfm, std::nullopt, nullptr, true},
      {"WebP", {".webp"}, {"RIFF"}, decode_webp},
      {"TIFF", {".tif", ".tiff"}, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, decode_tiff},
      {"GIF", {".gif"}, {"GIF8"}, decode_gif},
      {"PSD", {".psd"}, {"8BPS"}, decode_psd},
      {"XPM", {".xpm"}, {"/*"}, decode_xpm},
      {"TGA", {".tga"}, {""}, decode_tga}};
  return table;
}

namespace {

/// The other extensions of PPM promise other kinds of its family than the one that is written.
std::span<const std::string_view> written_extensions(const PictureCodec& codec) {
  if (!codec.written_as) return {};
  return std::span(codec.extensions).first(codec.written_as == PictureFormat::ppm ? 1 : codec.extensions.size());
}

const PictureCodec& codec_of(std::string_view bytes) {
  if (bytes.starts_with("\xABKTX")) throw Error("KTX pictures cannot be read");
  if (bytes.starts_with("DDS ")) throw Error("DDS pictures cannot be read");
  return *std::ranges::find_if(picture_codecs(), [&](const PictureCodec& codec) {
    return std::ranges::any_of(codec.signatures, [&](std::string_view start) { return bytes.starts_with(start); });
  });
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
  platform::write_bytes(
      file, naming_errors(file.string(), [&] { return codecs::encode_exr(values, image.size, Light::length()); }));
}

}  // namespace

std::vector<std::string> readable_picture_extensions() {
  std::vector<std::string> all;
  for (const PictureCodec& codec : picture_codecs()) {
    all.insert(all.end(), codec.extensions.begin(), codec.extensions.end());
  }
  return all;
}

std::vector<std::string> writable_picture_extensions() {
  std::vector<std::string> all;
  for (const PictureCodec& codec : picture_codecs()) {
    for (const std::string_view extension : written_extensions(codec)) all.emplace_back(extension);
  }
  return all;
}

PictureFormat picture_format(const fs::path& file) {
  for (const PictureCodec& codec : picture_codecs()) {
    if (std::ranges::count(written_extensions(codec), platform::extension_of(file)) > 0) return *codec.written_as;
  }
  throw UsageError("cannot write a picture of this type", file.string(), 0,
                   fmt::format("end its name in one of {}; a video's in .mp4, .webm or .gif",
                               fmt::join(writable_picture_extensions(), ", ")));
}

DecodedPicture decode_picture(std::string_view bytes, const std::string& name, const Decoding& how) {
  return naming_errors(name, [&] {
    if (bytes.empty()) throw Error("the file is empty");
    bytes =
        platform::without_byte_order_mark(bytes);  // PPM and XPM are text, and PowerShell writes it so, or as UTF-16.
    platform::refuse_utf16(bytes);
    return codec_of(bytes).decode(bytes, how);
  });
}

std::string encode_image(const Image& image, PictureFormat format) {
  if (image.pixels.empty()) throw Error("cannot encode a picture with no pixels");
  const auto encode = std::ranges::find(picture_codecs(), std::optional(format), &PictureCodec::written_as)->encode;
  if (encode == nullptr) throw UsageError("an .exr file takes a LinearImage");
  return encode(image);
}

void save_deep_png(const DeepImage& image, const fs::path& file) {
  platform::write_bytes(file, codecs::encode_deep_png(image));
}

void save_layers(const Layers& layers, const fs::path& file) {
  platform::write_bytes(file, codecs::encode_layers(layers));
}

}  // namespace raydial::image

namespace raydial {

Image load_image(const fs::path& file) { return image::decode_image(platform::read_bytes(file), file.string()); }

void save_image(const Image& image, const fs::path& file) {
  const image::PictureFormat format = image::picture_format(file);
  if (format == image::PictureFormat::exr) throw UsageError("an .exr file takes a LinearImage", file.string());
  platform::write_bytes(file, image::naming_errors(file.string(), [&] { return image::encode_image(image, format); }));
}

void save_image(const LinearImage& image, const fs::path& file) { image::save_exr(image, file); }

void save_rgba_image(const LinearRgbaImage& image, const fs::path& file) { image::save_exr(image, file); }

}  // namespace raydial
