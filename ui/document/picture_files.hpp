// Rendering to files, for the export dialog and the render command alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>

namespace raydial {

/// In the format of the file's extension.
void render_to_file(Renderer& renderer, const RenderOptions& options, const std::filesystem::path& file);

}  // namespace raydial
