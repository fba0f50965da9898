// The files that PageUp and PageDown step through. The next is read ahead, so that it comes at once.
#pragma once

#include "files/loader.hpp"

namespace raydial::ui {

class Folder {
 public:
  Folder(const LiveView& view, Reader& reader, Loader& loader, Saver& saver)
      : view_(view), reader_(reader), loader_(loader), saver_(saver) {}

  /// Opens the first, which must be there. The settings hold for them all.
  void open(std::vector<fs::path> files, const Settings& settings = {});
  void go_to(int index);
  /// After the last comes the first.
  void step(int offset);
  /// Notes which file is open. One that is not among these ends the stepping.
  void follow(const fs::path& open);
  /// To be called while no file is being read.
  void read_ahead();

  [[nodiscard]] const std::vector<fs::path>& files() const { return files_; }
  /// The one that was last asked for, even if it could not be read.
  [[nodiscard]] int current() const { return current_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

 private:
  [[nodiscard]] int index_at(int offset) const;

  const LiveView& view_;
  Reader& reader_;
  Loader& loader_;
  Saver& saver_;
  std::vector<fs::path> files_;
  Settings settings_;
  int current_ = 0;
  int direction_ = 1;
  bool has_read_ahead_ = false;
};

/// A file's scene, made quick to draw at a small size. Any thread may call this.
Scene thumbnail_scene(const fs::path& file, const Settings& settings, Size size, const Progress& progress);

}  // namespace raydial::ui
