#include "session/user_state.hpp"

#include <raydial/error.hpp>

#include "facade/basics.hpp"
#include "facade/system.hpp"

namespace raydial::ui {
namespace {

constexpr std::size_t most_recent_files = 10;

/// Empty if it has never been written.
std::string recall(const fs::path& file) {
  try {
    return platform::read_bytes(file);
  } catch (const Error& /*not there*/) {
    return {};
  }
}

void remember(const char* name, const std::string& bytes) {
  std::error_code ignored;
  fs::create_directories(platform::state_folder(), ignored);
  try {
    platform::write_bytes(platform::state_folder() / name, bytes);
  } catch (const Error& /*a convenience, not worth a message*/) {
    return;
  }
}

}  // namespace

// Names end in a zero byte, the one character that none can hold.
std::vector<fs::path> recent_files() {
  std::vector<fs::path> files;
  std::error_code ignored;
  const std::string list = recall(platform::state_folder() / "recent");
  for (const std::string_view name : split(list, '\0')) {
    if (fs::exists(name, ignored)) files.emplace_back(name);
  }
  return files;
}

void remember_file(const fs::path& file) {
  std::vector<fs::path> files = recent_files();
  std::erase(files, file);
  files.insert(files.begin(), file);
  files.resize(std::min(files.size(), most_recent_files));
  std::string list;
  for (const fs::path& name : files) list += name.string() + '\0';
  remember("recent", list);
}

std::optional<double> remembered_scale() {
  const auto scale = parse_number(recall(platform::state_folder() / "scale"));
  return scale && *scale >= 0.5 && *scale <= 4 ? scale : std::nullopt;
}

void remember_scale(std::optional<double> scale) { remember("scale", scale ? exact_text(*scale) : ""); }

}  // namespace raydial::ui
