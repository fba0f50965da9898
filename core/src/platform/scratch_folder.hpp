// A temporary folder that only this user can enter.
#pragma once

#include <filesystem>
#include <memory>

namespace raydial::platform {

class Descriptor;

/// It is removed with all that is in it. One that a killed process left behind is removed when the next is made.
class ScratchFolder {
 public:
  /// Throws `Error`.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// It leads through no link.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Whether this is the path of one, be it another process's.
  static bool is_one(const std::filesystem::path& folder);

 private:
  std::filesystem::path path_;
  std::shared_ptr<const Descriptor> lock_;
};

}  // namespace raydial::platform
