// What is kept between runs, under $XDG_STATE_HOME/raydial: recent files and the scale.
#pragma once

#include <filesystem>

#include <optional>
#include <vector>

namespace raydial::ui {

/// The newest first.
std::vector<std::filesystem::path> recent_files();
void remember_file(const std::filesystem::path& file);

/// The size that the user has chosen for the window's contents, in place of the desktop's.
std::optional<double> remembered_scale();
void remember_scale(std::optional<double> scale);

}  // namespace raydial::ui
