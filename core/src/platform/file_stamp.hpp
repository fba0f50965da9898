// Tells whether a file has been written since it was read.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace raydial::platform {

struct FileVersion {
  std::chrono::system_clock::time_point changed;  ///< Unlike the time of modification, no program can set it back.
  std::int64_t size = 0;
  std::uint64_t inode = 0;
  bool operator==(const FileVersion&) const = default;
};

/// Differs whenever a file has been written or replaced. Nothing if there is no such file.
using FileStamp = std::optional<FileVersion>;

FileStamp file_stamp(const std::filesystem::path& file);

/// For a file that is about to be read. Two writes within one tick of the system's clock get the same stamp, so this
/// waits for a few milliseconds if the file has only just been written.
FileStamp settled_file_stamp(const std::filesystem::path& file);

}  // namespace raydial::platform
