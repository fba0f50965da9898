#include "io/references/file_finder.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "image/pictures.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

// A search in a huge tree gives up rather than hang.
constexpr std::size_t most_entries = 200'000;
constexpr std::size_t most_folders = 1000;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_for_materials(const fs::path& folder) {
  const std::string word = lower_case(folder.filename().string());
  return std::ranges::any_of(std::array{"tex", "mat", "mtl", "ima", "map"},
                             [&](const char* start) { return word.starts_with(start); });
}

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool is_absolute_anywhere(const fs::path& name) {
  return name.has_root_directory() || name.begin()->string().ends_with(':');
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string tidied_name(std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (std::size_t at = name.find('%'); at != std::string::npos && at + 2 < name.size(); at = name.find('%', at + 1)) {
    unsigned code = 0;
    if (std::from_chars(&name[at + 1], &name[at + 3], code, 16).ptr == &name[at + 3]) {
      name.replace(at, 3, 1, static_cast<char>(code));
    }
  }
  return name;
}

fs::path absolute_path(const fs::path& path) {
  fs::path whole;
  for (const fs::path& part : fs::absolute(path)) {
    std::error_code error;
    if (part == ".." && fs::is_symlink(whole, error)) {
      if (fs::path real = fs::canonical(whole, error); !error) whole = std::move(real);
    }
    if (part != "." && !part.empty()) whole = part == ".." ? whole.parent_path() : whole / part;
  }
  return whole;
}

const FileFinder::Listing& FileFinder::listing(const Path& folder) {
  const auto [place, is_new] = listings_.try_emplace(folder.string());
  Listing& found = place->second;
  if (!is_new) return found;
  std::error_code error;
  for (fs::directory_iterator it(folder, error);
       !error && it != fs::directory_iterator() && found.names.size() < most_entries; it.increment(error)) {
    const std::string name = it->path().filename();
    std::string& first = found.names[lower_case(name)];
    if (first.empty() || name < first) first = name;
    if (std::error_code ignored; it->is_directory(ignored)) found.folders.push_back(name);
  }
  std::ranges::sort(found.folders);
  return found;
}

std::optional<fs::path> FileFinder::entry_like(const Path& folder, const Path& name) {
  const auto& names = listing(folder).names;
  const auto found = names.find(lower_case(name.string()));
  return found == names.end() ? std::nullopt : std::optional(folder / found->second);
}

std::optional<fs::path> FileFinder::ignoring_case(const Path& wanted) {
  std::optional<Path> found = Path();
  for (auto part = wanted.begin(); part != wanted.end() && found; ++part) {
    found = is_there(*found / *part) ? *found / *part : entry_like(*found, *part);
  }
  return found;
}

fs::path FileFinder::resolve(const std::string& name, const Path& folder) {
  if (const std::string_view suffix = image::levels_suffix_of(name);
      !suffix.empty() && image::levels_suffix_of(image::without_levels_suffix(name)).empty()) {
    return resolve(std::string(image::without_levels_suffix(name)), folder) += suffix;
  }
  Path as_written = absolute_path(folder / name);
  if (is_there(as_written)) return as_written;
  // Some programs take a ".." off the name, and pay no heed to links.
  if (Path plain = fs::absolute(folder / name).lexically_normal(); is_there(plain)) return plain;
  if (const auto found = ignoring_case(absolute_path(folder / tidied_name(name)))) return *found;
  const std::size_t mark = name.rfind('#');
  const bool is_embedded = mark != std::string::npos && name.find('#') == mark && parse_number(name.substr(mark + 1));
  return is_embedded ? resolve(name.substr(0, mark), folder) += name.substr(mark) : as_written;
}

std::optional<fs::path> FileFinder::find(const std::string& name, const Path& folder) {
  if (Path direct = resolve(name, folder); is_file(direct)) return direct;
  const Path bare = Path(tidied_name(name)).filename();
  const Path home = absolute_path(folder / ".");
  const auto below = search(
      bare, home, search_depth, [](const Path& /*any*/) { return true; }, is_file);
  return below ? below : search(bare, home.parent_path(), 1, is_for_materials, is_file);
}

std::optional<fs::path> FileFinder::search(const Path& name, const Path& start, int depth, const Test& enters,
                                           const Test& takes) {
  std::vector<std::pair<Path, int>> queue{{start, depth}};
  for (std::size_t i = 0, seen = 0; i < queue.size() && seen < most_entries; ++i) {
    const auto [place, levels] = queue[i];
    if (auto entry = entry_like(place, name); entry && takes(*entry)) return entry;
    seen += listing(place).names.size();
    for (const std::string& below : listing(place).folders) {
      if (levels == 0 || queue.size() == most_folders) break;
      if (enters(place / below)) queue.emplace_back(place / below, levels - 1);
    }
  }
  return std::nullopt;
}

}  // namespace raydial::io
