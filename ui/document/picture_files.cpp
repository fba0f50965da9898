#include "document/picture_files.hpp"

#include <raydial/files.hpp>

#include "export/video.hpp"
#include "image/pictures.hpp"
#include "platform/disk.hpp"

namespace raydial::ui {

bool is_picture(const fs::path& file) { return std::ranges::count(picture_extensions, extension_of(file)) > 0; }

bool holds_alpha(const fs::path& file) {
  if (const auto video = video_format(file)) return video == VideoFormat::webm;
  const PictureFormat format = picture_format(file);
  return format == PictureFormat::png || format == PictureFormat::exr;
}

Scene with_background_for(Scene scene, const fs::path& file) {
  if (scene.world.background == Background::transparent && !holds_alpha(file)) {
    scene.world.background = Background::gradient;
  }
  return scene;
}

void render_to_file(Renderer& renderer, const World& world, const RenderOptions& options, const fs::path& file) {
  const PictureFormat format = picture_format(file);
  check_writable(file);
  if (format != PictureFormat::exr) return save_image(renderer.render(options), file);
  if (world.background == Background::transparent) return save_rgba_image(renderer.render_linear_rgba(options), file);
  save_image(renderer.render_linear(options), file);
}

}  // namespace raydial::ui
