// Video files, which ffmpeg encodes. Failures throw `Error`.
#pragma once

#include <filesystem>
#include <functional>
#include <raydial/image.hpp>

#include "export/video_format.hpp"
#include "platform/process.hpp"

namespace raydial::exporting {

/// ffmpeg writes to a file with no name, and the video gets its own only when it is whole. So nothing is left of one
/// that is given up, and ffmpeg never sees a name that it could take for an option or a URL.
class VideoWriter {
 public:
  struct Settings {
    Size size;
    double fps = 24;
    bool has_alpha = false;  ///< Only .webm keeps it.
  };

  /// Throws at once if there is no ffmpeg. `file` gives the format, and is named in errors.
  VideoWriter(std::filesystem::path file, const Settings& settings);

  /// Returns false if ffmpeg has gone, which `finish` then tells of.
  [[nodiscard]] bool add(const Image& frame);

  /// The file's bytes. `waiting` is called now and then while ffmpeg ends its work, and may throw to give up. If a part
  /// will do, so does whatever ffmpeg could write: a scheduler's signal reaches it too.
  std::string finish(const std::function<void()>& waiting, bool part_will_do);

 private:
  [[nodiscard]] int count_frames(const std::function<void()>& waiting) const;
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  double kept_share_ = 1;  ///< Of the frames, where the format cannot play them all.
  int offered_ = 0;
  int sent_ = 0;
  platform::Channel frames_;
  platform::Descriptor video_ = platform::unnamed_file();
  platform::Descriptor log_ = platform::unnamed_file();
  std::optional<platform::ChildProcess> ffmpeg_;
};

}  // namespace raydial::exporting
