// Finds the files that other files name, which often come from another machine.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace raydial {

/// Absolute and without "." or "..". A ".." after a symbolic link leads where the system takes it.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// With slashes for backslashes, and with escapes like %20 undone.
std::string tidied_name(std::string name);

/// It lists each folder once, however many names are looked for, so it should not outlive the reading of one file.
class FileFinder {
 public:
  using Path = std::filesystem::path;

  /// The absolute path that a name in a file of `folder` means, allowing for backslashes, %20 and wrong letter case.
  Path resolve(const std::string& name, const Path& folder);

  /// Like `resolve`, and then by its bare name in the folders below and beside `folder`.
  std::optional<Path> find(const std::string& name, const Path& folder);

  /// The one file in `folder` with this extension, if there is just one.
  std::optional<Path> only_file_of_type(const Path& folder, std::string_view extension);

 private:
  struct Listing {
    std::unordered_map<std::string, std::string> names;  ///< By their form in lower case.
    std::vector<std::string> folders;                    ///< In order.
  };

  const Listing& listing(const Path& folder);
  std::optional<Path> entry_like(const Path& folder, const Path& name);
  std::optional<Path> ignoring_case(const Path& wanted);

  std::map<std::string, Listing> listings_;
};

}  // namespace raydial
