// Finds the files that other files name, which often come from another machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace raydial {

/// The absolute path that a name in a file of `folder` means, allowing for backslashes, %20 and wrong letter case.
std::filesystem::path resolve_path(const std::string& name, const std::filesystem::path& folder);

/// Like `resolve_path`, and then by its bare name in the folders below and beside `folder`.
std::optional<std::filesystem::path> find_file(const std::string& name, const std::filesystem::path& folder);

/// The one file in `folder` with this extension, if there is just one.
std::optional<std::filesystem::path> only_file_of_type(const std::filesystem::path& folder, std::string_view extension);

}  // namespace raydial
