#include "files/unsaved_copy.hpp"

#include <fmt/format.h>
#include <cstring>
#include <random>
#include "facade/system.hpp"

namespace raydial::ui {
namespace {

static_assert(std::is_trivially_copyable_v<platform::FileVersion>, "a stamp is kept as its bytes");

fs::path new_unsaved_folder() {
  fs::path folder =
      platform::state_folder() / "unsaved" /
      fmt::format("{}-{}", fs::file_time_type::clock::now().time_since_epoch().count(), std::random_device()());
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw Error("cannot keep a copy of unsaved edits: " + error.message(), folder.string());
  return folder;
}

}  // namespace

UnsavedCopy::UnsavedCopy() : UnsavedCopy(new_unsaved_folder()) {}

UnsavedCopy::~UnsavedCopy() {
  std::error_code ignored;
  if (lock_ && !fs::exists(scene_file(), ignored)) fs::remove_all(folder_, ignored);
}

std::shared_ptr<UnsavedCopy> UnsavedCopy::adopt(const fs::path& preferred) {
  std::shared_ptr<UnsavedCopy> best;
  std::pair<bool, fs::file_time_type> best_rank;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(platform::state_folder() / "unsaved", ignored)) {
    auto found = std::make_shared<UnsavedCopy>(entry.path());
    const auto has = [&](const char* name) { return fs::exists(entry.path() / name, ignored); };
    if (!found->lock_ || !has("scene.toml") || !has("origin") || !has("stamp")) continue;
    const std::pair rank(found->origin().file == preferred, fs::last_write_time(found->scene_file(), ignored));
    if (best && rank < best_rank) continue;
    best = std::move(found);
    best_rank = rank;
  }
  return best;
}

void UnsavedCopy::write(const std::string& toml, const Origin& origin) const {
  platform::write_bytes(folder_ / "origin", origin.file.string());
  platform::write_bytes(
      folder_ / "stamp",
      origin.stamp ? std::string_view(reinterpret_cast<const char*>(&*origin.stamp), sizeof(platform::FileVersion))
                   : "");
  platform::write_bytes(scene_file(), toml);
}

void UnsavedCopy::discard() const {
  std::error_code ignored;
  fs::remove(scene_file(), ignored);
}

UnsavedCopy::Origin UnsavedCopy::origin() const {
  Origin origin{platform::read_bytes(folder_ / "origin"), std::nullopt};
  if (const std::string bytes = platform::read_bytes(folder_ / "stamp");
      bytes.size() == sizeof(platform::FileVersion)) {
    std::memcpy(static_cast<void*>(&origin.stamp.emplace()), bytes.data(), bytes.size());
  }
  return origin;
}

}  // namespace raydial::ui
