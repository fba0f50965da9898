#include "io/file_finder.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "io/disk.hpp"

namespace raydial {
namespace {

constexpr std::size_t most_entries = 20'000;  // A search in a huge tree gives up rather than hang.

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error);
       !error && it != fs::directory_iterator() && entries.size() < most_entries; it.increment(error)) {
    entries.push_back(it->path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool same_name(const fs::path& a, const fs::path& b) {
  return lower_case(a.filename().string()) == lower_case(b.filename().string());
}

std::optional<fs::path> ignoring_case(const fs::path& wanted) {
  fs::path found;
  for (const fs::path& part : wanted) {
    if (is_there(found / part)) {
      found /= part;
      continue;
    }
    const auto entries = entries_of(found);
    const auto match = std::ranges::find_if(entries, [&](const fs::path& entry) { return same_name(entry, part); });
    if (match == entries.end()) return std::nullopt;
    found = *match;
  }
  return found;
}

std::string tidied(std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (std::size_t at = name.find('%'); at != std::string::npos && at + 2 < name.size(); at = name.find('%', at + 1)) {
    unsigned code = 0;
    if (std::from_chars(&name[at + 1], &name[at + 3], code, 16).ptr == &name[at + 3]) {
      name.replace(at, 3, 1, static_cast<char>(code));
    }
  }
  return name;
}

}  // namespace

fs::path resolve_path(const std::string& name, const fs::path& folder) {
  fs::path as_written = fs::absolute(folder / name).lexically_normal();
  if (is_there(as_written)) return as_written;
  return ignoring_case(fs::absolute(folder / tidied(name)).lexically_normal()).value_or(as_written);
}

std::optional<fs::path> find_file(const std::string& name, const fs::path& folder) {
  std::error_code ignored;
  if (fs::path direct = resolve_path(name, folder); fs::is_regular_file(direct, ignored)) return direct;
  const fs::path bare = tidied(name);
  const fs::path home = fs::absolute(folder / ".").lexically_normal().parent_path();
  std::size_t seen = 0;
  for (const auto& [start, depth] : {std::pair(home, 3), std::pair(home.parent_path(), 1)}) {
    std::vector<std::pair<fs::path, int>> queue{{start, depth}};
    for (std::size_t i = 0; i < queue.size() && seen < most_entries; ++i) {
      const auto [place, levels] = queue[i];
      for (const fs::path& entry : entries_of(place)) {
        ++seen;
        if (same_name(entry, bare) && fs::is_regular_file(entry, ignored)) return entry;
        // Beside the model, only folders that are plainly for its materials: others belong to other models.
        const std::string word = lower_case(entry.filename().string());
        const bool fitting = start == home || word.starts_with("tex") || word.starts_with("mat") ||
                             word.starts_with("mtl") || word.starts_with("ima") || word.starts_with("map");
        if (levels > 0 && fitting && fs::is_directory(entry, ignored)) queue.emplace_back(entry, levels - 1);
      }
    }
  }
  return std::nullopt;
}

std::optional<fs::path> only_file_of_type(const fs::path& folder, std::string_view extension) {
  auto entries = entries_of(folder);
  std::erase_if(entries, [&](const fs::path& entry) { return extension_of(entry) != extension; });
  return entries.size() == 1 ? std::optional(entries[0]) : std::nullopt;
}

}  // namespace raydial
