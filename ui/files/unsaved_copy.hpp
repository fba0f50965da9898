// A copy of unsaved edits on the disk. Its folder is locked for as long as its window lives, so one that is not locked
// was left behind by a crash.
#pragma once

#include "facade/system.hpp"

namespace raydial::ui {

class UnsavedCopy {
 public:
  /// The version of a file that the edits were made to.
  struct Origin {
    std::filesystem::path file;
    platform::FileStamp stamp;
  };

  /// A new, empty one. Throws `Error`.
  UnsavedCopy();
  explicit UnsavedCopy(std::filesystem::path folder)
      : folder_(std::move(folder)), lock_(platform::lock_folder(folder_)) {}
  UnsavedCopy(const UnsavedCopy&) = delete;
  UnsavedCopy& operator=(const UnsavedCopy&) = delete;
  ~UnsavedCopy();

  /// One that was left behind: that of `preferred` if there is one, or else the newest.
  static std::shared_ptr<UnsavedCopy> adopt(const std::filesystem::path& preferred);

  void write(const std::string& toml, const Origin& origin) const;
  void discard() const;

  [[nodiscard]] std::filesystem::path scene_file() const { return folder_ / "scene.toml"; }
  [[nodiscard]] Origin origin() const;

 private:
  std::filesystem::path folder_;
  std::shared_ptr<const platform::Descriptor> lock_;
};

}  // namespace raydial::ui
