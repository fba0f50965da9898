#include "document/user_state.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <raydial/error.hpp>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial::ui {
namespace {

constexpr std::size_t most_recent_files = 10;

fs::path new_recovery_folder() {
  fs::path folder = state_folder() / "unsaved" /
                    fmt::format("{}-{}", getpid(), fs::file_time_type::clock::now().time_since_epoch().count());
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw Error("cannot keep a copy of unsaved edits: " + error.message(), folder.string());
  return folder;
}

/// Empty if it has never been written.
std::string recall(const fs::path& file) {
  try {
    return read_bytes(file);
  } catch (const Error& /*not there*/) {
    return {};
  }
}

void remember(const char* name, const std::string& bytes) {
  std::error_code ignored;
  fs::create_directories(state_folder(), ignored);
  try {
    write_bytes(state_folder() / name, bytes);
  } catch (const Error& /*a convenience, not worth a message*/) {
    return;
  }
}

}  // namespace

fs::path state_folder() {
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && *state != '\0') {
    return fs::path(state) / "raydial";
  }
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".local/state/raydial";
}

// Names end in a zero byte, the one character that none can hold.
std::vector<fs::path> recent_files() {
  std::vector<fs::path> files;
  std::error_code ignored;
  const std::string list = recall(state_folder() / "recent");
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
  const auto scale = parse_number(recall(state_folder() / "scale"));
  return scale && *scale >= 0.5 && *scale <= 4 ? scale : std::nullopt;
}

void remember_scale(std::optional<double> scale) { remember("scale", scale ? exact_text(*scale) : ""); }

Recovery::Recovery() : Recovery(new_recovery_folder()) {}

Recovery::Recovery(fs::path folder)
    : folder_(std::move(folder)), lock_(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) lock_.close();
}

Recovery::~Recovery() {
  if (!lock_.is_open()) return;
  std::error_code ignored;
  if (!fs::exists(scene_file(), ignored)) fs::remove_all(folder_, ignored);
}

std::shared_ptr<Recovery> Recovery::adopt(const fs::path& preferred) {
  std::shared_ptr<Recovery> best;
  std::pair<bool, fs::file_time_type> best_rank;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(state_folder() / "unsaved", ignored)) {
    auto found = std::make_shared<Recovery>(entry.path());
    if (!found->lock_.is_open() || !fs::exists(found->scene_file(), ignored) ||
        !fs::exists(entry.path() / "origin", ignored)) {
      continue;
    }
    const std::pair rank(found->origin().file == preferred, fs::last_write_time(found->scene_file(), ignored));
    if (best && rank < best_rank) continue;
    best = std::move(found);
    best_rank = rank;
  }
  return best;
}

void Recovery::write(const std::string& toml, const Origin& origin) const {
  write_bytes(folder_ / "origin", origin.file.string());
  write_bytes(folder_ / "stamp", origin.stamp ? fmt::format("{}", fmt::join(*origin.stamp, " ")) : "");
  write_bytes(scene_file(), toml);
}

void Recovery::discard() const {
  std::error_code ignored;
  fs::remove(scene_file(), ignored);
}

Origin Recovery::origin() const {
  std::istringstream numbers(recall(folder_ / "stamp"));
  Stamp::value_type stamp{};
  for (long long& number : stamp) numbers >> number;
  return {read_bytes(folder_ / "origin"), numbers ? Stamp(stamp) : std::nullopt};
}

}  // namespace raydial::ui
