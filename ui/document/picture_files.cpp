#include "document/picture_files.hpp"

#include <raydial/files.hpp>

#include "io/disk.hpp"
#include "io/pictures.hpp"

namespace raydial {

void render_to_file(Renderer& renderer, const RenderOptions& options, const fs::path& file) {
  const PictureFormat format = picture_format(file);
  check_writable(file);
  if (format == PictureFormat::exr) return save_image(renderer.render_linear(options), file);
  save_image(renderer.render(options), file);
}

}  // namespace raydial
