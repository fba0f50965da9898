// Which files are meant by the names that the user gives, and in which order.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace raydial::ui {

/// As a file manager sorts them: in any letter case, and with "part 9" before "part 10".
bool comes_before(std::string_view a, std::string_view b);

/// A file stands for itself. A folder stands for its scenes and models or, if it has none, for those of its folders, up
/// to three deep. Each is listed once. Throws `Error` for a folder that holds none.
std::vector<std::filesystem::path> files_meant_by(std::span<const std::filesystem::path> names);

}  // namespace raydial::ui
