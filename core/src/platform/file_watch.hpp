// Notices when files change. It goes by name, so a file that an editor replaces by renaming counts too.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "base/stopwatch.hpp"
#include "platform/file_stamp.hpp"

namespace raydial::platform {

class FileWatch {
 public:
  using Time = std::filesystem::file_time_type;

  void add(const std::filesystem::path& file, const FileStamp& since) { known_.try_emplace(file, since); }
  /// Changes count from now on.
  void add(const std::filesystem::path& file) { add(file, file_stamp(file)); }
  /// For a file that was read at some time after `start`. If it has been written since then, that counts too.
  void add_read_since(const std::filesystem::path& file, Time start) {
    constexpr std::chrono::milliseconds coarsest_tick(10);  // Of the clock that files are dated by.
    const FileStamp stamp = file_stamp(file);
    std::error_code ignored;
    const Time written = std::filesystem::last_write_time(file, ignored);
    add(file, written >= start - coarsest_tick && written <= Time::clock::now() ? std::nullopt : stamp);
  }

  /// True once after a change, as soon as the files have stayed the same for a moment: an editor that is halfway
  /// through writing is not read.
  bool changed() {
    constexpr double interval_ms = 100;
    if (since_looking_.milliseconds() < interval_ms) return false;
    since_looking_ = {};
    bool moving = false;
    for (auto& [file, stamp] : known_) {
      const FileStamp now = file_stamp(file);
      moving |= std::exchange(stamp, now) != now;
    }
    return std::exchange(was_moving_, moving) && !moving;
  }

 private:
  std::map<std::filesystem::path, FileStamp> known_;
  Stopwatch since_looking_;
  bool was_moving_ = false;
};

}  // namespace raydial::platform
