// Draws a whole picture, start to finish. The public Renderer is a thin shell around this.
#pragma once

#include "render/indirect_light.hpp"
#include "render/sweep.hpp"

namespace raydial {

Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options);

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options);

}  // namespace raydial
