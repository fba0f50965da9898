// The types of picture file, and rendering to them, for the window and the commands alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>

namespace raydial::ui {

/// Those that can be read, less the two that hold linear light.
inline const std::vector<std::string> picture_extensions{".png", ".bmp", ".jpg",  ".jpeg", ".ppm",
                                                         ".tga", ".gif", ".webp", ".tif",  ".tiff"};

bool is_picture(const std::filesystem::path& file);

/// Throws `UsageError` if the name is neither a picture's nor a video's.
bool holds_alpha(const std::filesystem::path& file);

/// For a format without alpha, a transparent background becomes the gradient.
Scene with_background_for(Scene scene, const std::filesystem::path& file);

/// In the format of the file's extension. `world` is that of the renderer's scene.
void render_to_file(Renderer& renderer, const World& world, const RenderOptions& options,
                    const std::filesystem::path& file);

}  // namespace raydial::ui
