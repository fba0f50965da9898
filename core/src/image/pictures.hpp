// Picture files. The public half is in files.hpp.
#pragma once

#include <filesystem>
#include <raydial/image.hpp>
#include <string_view>

namespace raydial {

struct Texture;

enum class PictureFormat { bmp, png, jpeg, exr, ppm };

/// After a picture's name, it says that its levels have no gamma, though its map is usually read as sRGB.
constexpr std::string_view linear_levels_suffix = "#linear";

constexpr std::string_view without_levels_suffix(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with(linear_levels_suffix) ? linear_levels_suffix.size() : 0));
}

/// By the extension. Throws `UsageError` for any other.
PictureFormat picture_format(const std::filesystem::path& file);

/// The type is told by the bytes. `name` is for messages.
Image decode_image(std::string_view bytes, const std::string& name);

/// A picture that was decoded from `bytes`. Nothing unless they are a PNG with a colour profile that changes it.
std::optional<Image> converted_to_srgb(const Image& image, std::string_view bytes);

/// As a texture of one level. The common types are decoded straight into it.
Texture decode_texture(std::string_view bytes, const std::string& name);

/// The values of an .hdr or .exr file as they are, or the sRGB levels of any other picture as linear light.
LinearImage decode_radiance(std::string_view bytes, const std::string& name);

/// The bytes of a file in any format but EXR.
std::string encode_image(const Image& image, PictureFormat format);

}  // namespace raydial
