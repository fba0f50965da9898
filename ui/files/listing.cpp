#include "files/listing.hpp"

#include <algorithm>
#include <set>

#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "files/source.hpp"

namespace raydial::ui {
namespace {

constexpr int folder_depth = 3;

/// In lower case, with each number padded to the same length.
std::string sorting_key(std::string_view name) {
  constexpr std::size_t number_length = 20;
  constexpr std::string_view digits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::size_t length = std::min(name.find_first_not_of(digits), name.size());
    if (length > 0) key.append(number_length - std::min(length, number_length), '0');
    key += name.substr(0, std::max<std::size_t>(length, 1));
    name.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return lower_case(key);
}

std::vector<fs::path> openable_files_in(const fs::path& folder, int depth) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error)) {
    names.push_back(it->path().filename().string());
  }
  std::erase_if(names, [](const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; });
  std::ranges::sort(names, comes_before);
  std::vector<fs::path> files;
  for (const std::string& name : names) {
    if (io::is_file(folder / name) && io::is_openable(folder / name)) files.push_back(folder / name);
  }
  if (!files.empty() || depth == 0) return files;
  for (const std::string& name : names) {
    if (!fs::is_directory(fs::symlink_status(folder / name, error))) continue;
    std::ranges::move(openable_files_in(folder / name, depth - 1), std::back_inserter(files));
  }
  return files;
}

}  // namespace

bool comes_before(std::string_view a, std::string_view b) {
  return std::pair(sorting_key(a), a) < std::pair(sorting_key(b), b);
}

std::vector<fs::path> files_meant_by(std::span<const fs::path> names) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const fs::path& name : names) {
    std::error_code ignored;
    const auto meant = fs::is_directory(name, ignored) ? openable_files_in(name, folder_depth) : std::vector{name};
    if (meant.empty()) {
      throw Error("this folder holds no scene or model", name.string(), 0, "'raydial --help' lists the formats");
    }
    for (const fs::path& file : meant) {
      if (seen.insert(whole_name(file)).second) files.push_back(file);
    }
  }
  return files;
}

}  // namespace raydial::ui
