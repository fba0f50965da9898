// Finds the files that other files name, which often come from another machine. It goes wherever a name leads, which
// suits the user's own scenes. Models go through `References`.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace raydial::io {

/// Absolute and without "." or "..". A ".." after a symbolic link leads where the system takes it.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// By the names alone. A folder lies in itself, and nothing lies in an empty name.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// On any system: "/a", "C:/a" or "file:///a". The name is tidied, and not empty.
bool is_absolute_anywhere(const std::filesystem::path& name);

/// Whether it is an ordinary file, or a link to one.
bool is_file(const std::filesystem::path& path);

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

  static constexpr int search_depth = 3;
  using Test = std::function<bool(const Path&)>;

  /// The nearest file of this name, in any letter case, in `start` or up to `depth` folders below it.
  std::optional<Path> search(const Path& name, const Path& start, int depth, const Test& enters, const Test& takes);

  struct Listing {
    std::unordered_map<std::string, std::string> names;  ///< By their form in lower case.
    std::vector<std::string> folders;                    ///< In order.
  };

  const Listing& listing(const Path& folder);

 private:
  std::optional<Path> entry_like(const Path& folder, const Path& name);
  std::optional<Path> ignoring_case(const Path& wanted);

  std::map<std::string, Listing> listings_;
};

}  // namespace raydial::io
