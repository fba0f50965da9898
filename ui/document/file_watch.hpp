// Notices when files change. It goes by name, so a file that an editor replaces by renaming counts too.
#pragma once

#include <sys/stat.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace raydial::ui {

/// Differs whenever a file has been written. Nothing if there is no such file.
using Stamp = std::optional<std::array<long long, 4>>;

inline Stamp stamp_of(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return {{status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, static_cast<long long>(status.st_ino)}};
}

class FileWatch {
 public:
  /// Changes count from now on.
  void add(const std::string& file) { add(file, stamp_of(file)); }
  void add(const std::string& file, const Stamp& since) { known_.try_emplace(file, since); }

  /// True once after a change, as soon as the files have stayed the same from one call to the next: an editor that is
  /// halfway through writing is not read.
  bool changed() {
    bool moving = false;
    for (auto& [file, stamp] : known_) {
      const Stamp now = stamp_of(file);
      moving |= std::exchange(stamp, now) != now;
    }
    return std::exchange(was_moving_, moving) && !moving;
  }

 private:
  std::map<std::string, Stamp> known_;
  bool was_moving_ = false;
};

}  // namespace raydial::ui
