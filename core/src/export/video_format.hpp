#pragma once

#include <filesystem>
#include <optional>

namespace raydial::exporting {

enum class VideoFormat { mp4, webm, gif };

/// By the extension.
std::optional<VideoFormat> video_format(const std::filesystem::path& file);

bool has_ffmpeg();

}  // namespace raydial::exporting
