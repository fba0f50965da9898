// The types of picture file that the window opens.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace raydial::ui {

/// Those that can be read, less the two that hold linear light.
inline const std::vector<std::string> picture_extensions{".png", ".bmp", ".jpg",  ".jpeg", ".ppm",
                                                         ".tga", ".gif", ".webp", ".tif",  ".tiff"};

bool is_picture(const std::filesystem::path& file);

}  // namespace raydial::ui
