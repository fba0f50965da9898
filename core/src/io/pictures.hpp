// Picture files. The public half is in files.hpp.
#pragma once

#include <filesystem>
#include <raydial/image.hpp>
#include <string_view>

namespace raydial {

enum class PictureFormat { bmp, png, jpeg, exr };

/// By the extension. Throws `UsageError` for any other.
PictureFormat picture_format(const std::filesystem::path& file);

/// `name` is for messages.
Image decode_image(std::string_view bytes, const std::string& name);

}  // namespace raydial
