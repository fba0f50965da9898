// Picture files. The public half is in files.hpp.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "image/decoded.hpp"
#include "image/layers.hpp"
#include "scene/picture_suffixes.hpp"

namespace raydial::image {

/// The types that can be written.
enum class PictureFormat { bmp, png, jpeg, exr, ppm };

/// A photo is turned upright. A model's coordinates were laid on the pixels as they are stored, so its maps are not.
enum class Exif { heeded, ignored };

struct Decoding {
  Exif exif = Exif::heeded;
  std::function<void()> keep_going = [] {};  ///< Called every few rows. It may throw to give up.
};

struct PictureCodec {
  std::string_view name;
  std::vector<std::string_view> extensions;  ///< In lower case, with the dot.
  std::vector<std::string_view> signatures;  ///< How its files start.
  DecodedPicture (*decode)(std::string_view bytes, const Decoding& how);
  std::optional<PictureFormat> written_as;
  std::string (*encode)(const Image& image) = nullptr;  ///< Null too if it is written from light.
  bool holds_light = false;
};

/// Every type of picture.
std::span<const PictureCodec> picture_codecs();

std::vector<std::string> readable_picture_extensions();
std::vector<std::string> writable_picture_extensions();

constexpr std::string_view without_levels_suffix(std::string_view name) {
  return name.substr(0, name.size() - levels_suffix_of(name).size());
}

/// By the extension. Throws `UsageError` for any other.
PictureFormat picture_format(const std::filesystem::path& file);

/// The type is told by the bytes. `name` is for messages.
DecodedPicture decode_picture(std::string_view bytes, const std::string& name, const Decoding& how = {});

inline Image decode_image(std::string_view bytes, const std::string& name, Exif exif = Exif::heeded) {
  return as_colors(decode_picture(bytes, name, {exif}));
}

inline LinearImage decode_radiance(std::string_view bytes, const std::string& name) {
  return as_radiance(decode_picture(bytes, name));
}

/// A picture that was decoded from `bytes`. Nothing unless they are a PNG with a colour profile that changes it.
std::optional<Image> converted_to_srgb(const Image& image, std::string_view bytes);

/// The bytes of a file in any format but EXR.
std::string encode_image(const Image& image, PictureFormat format);

/// With 16 bits a channel.
void save_deep_png(const DeepImage& image, const std::filesystem::path& file);

/// As an .exr file of 32-bit floats.
void save_layers(const Layers& layers, const std::filesystem::path& file);

}  // namespace raydial::image
