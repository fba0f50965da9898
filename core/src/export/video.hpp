// Video files, which ffmpeg encodes. Failures throw `Error`.
#pragma once

#include <filesystem>
#include <functional>
#include <raydial/image.hpp>

#include "platform/descriptor.hpp"

namespace raydial {

enum class VideoFormat { mp4, webm, gif };

/// By the extension.
std::optional<VideoFormat> video_format(const std::filesystem::path& file);

bool has_ffmpeg();

/// ffmpeg writes to a file with no name, and the video gets its own only when it is whole. So nothing is left of one
/// that is given up, and ffmpeg never sees a name that it could take for an option or a URL.
class VideoWriter {
 public:
  struct Settings {
    Size size;
    double fps = 24;
    bool has_alpha = false;  ///< Only .webm keeps it.
  };

  /// Throws at once if there is no ffmpeg, or if the file cannot be written.
  VideoWriter(std::filesystem::path file, const Settings& settings);
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  void add(const Image& frame);
  /// `waiting` is called now and then while ffmpeg ends its work, and may throw to give up.
  void finish(const std::function<void()>& waiting);

 private:
  VideoWriter(std::filesystem::path file, const Settings& settings, std::array<int, 2> pipe);
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  Descriptor frames_;
  Descriptor their_end_;
  Descriptor video_;
  Descriptor log_;
  pid_t ffmpeg_ = 0;
};

}  // namespace raydial
