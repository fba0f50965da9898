// Draws a whole picture, start to finish. The public Renderer is a thin shell around this.
#pragma once

#include "render/indirect_light.hpp"
#include "render/sweep.hpp"

namespace raydial {

/// Sweeps `plan.samples` samples, each with its radiosity or photons.
void take_samples(Engine& engine, IndirectLight& indirect, const Shot& shot, Sweep plan,
                  const std::function<void(double)>& progress);

Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options);

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options);

}  // namespace raydial
