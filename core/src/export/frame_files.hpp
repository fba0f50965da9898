// The numbered files that the frames of a camera path go to.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace raydial::exporting {

/// A list such as "1-100x2,105", in order and without repeats. Throws `UsageError`.
std::vector<int> parse_frames(std::string_view text);

/// Whether the file's name has a run of # for the frame's number.
bool is_numbered(const std::filesystem::path& pattern);

std::filesystem::path frame_file(const std::filesystem::path& pattern, int frame);

/// The frames that have a file, in order.
std::vector<int> frames_on_disk(const std::filesystem::path& pattern);

}  // namespace raydial::exporting
