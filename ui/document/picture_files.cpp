#include "document/picture_files.hpp"

#include "platform/disk.hpp"

namespace raydial::ui {

bool is_picture(const fs::path& file) { return std::ranges::count(picture_extensions, extension_of(file)) > 0; }

}  // namespace raydial::ui
