// What is kept between runs, under $XDG_STATE_HOME/raydial: recent files, the scale, and edits that were never saved.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "document/file_watch.hpp"
#include "platform/descriptor.hpp"

namespace raydial::ui {

std::filesystem::path state_folder();

/// The newest first.
std::vector<std::filesystem::path> recent_files();
void remember_file(const std::filesystem::path& file);

/// The size that the user has chosen for the window's contents, in place of the desktop's.
std::optional<double> remembered_scale();
void remember_scale(std::optional<double> scale);

/// The version of a file that edits were made to.
struct Origin {
  std::filesystem::path file;
  Stamp stamp;
};

/// A copy of unsaved edits. Its folder is locked for as long as its window lives, so one that is not locked was left
/// behind by a crash.
class Recovery {
 public:
  /// A new, empty one. Throws `Error`.
  Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  ~Recovery();

  /// One that was left behind: that of `preferred` if there is one, or else the newest.
  static std::shared_ptr<Recovery> adopt(const std::filesystem::path& preferred);

  void write(const std::string& toml, const Origin& origin) const;
  void discard() const;

  [[nodiscard]] std::filesystem::path scene_file() const { return folder_ / "scene.toml"; }
  [[nodiscard]] Origin origin() const;

  explicit Recovery(std::filesystem::path folder);

 private:
  std::filesystem::path folder_;
  Descriptor lock_;
};

}  // namespace raydial::ui
