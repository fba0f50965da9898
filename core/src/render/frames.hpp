// Rendering to files: one picture, or the numbered frames of a camera path.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>

namespace raydial {

/// A list such as "1-100x2,105", in order and without repeats. Throws `UsageError`.
std::vector<int> parse_frames(std::string_view text);

/// Whether the file's name has a run of # for the frame's number.
bool is_numbered(const std::filesystem::path& pattern);

std::filesystem::path frame_file(const std::filesystem::path& pattern, int frame);

/// In the format of the file's extension.
void render_to_file(Renderer& renderer, const RenderOptions& options, const std::filesystem::path& file);

}  // namespace raydial
