// Draws a whole picture, start to finish. The public Renderer is a thin shell around this.
#pragma once

#include "render/sampling_rounds.hpp"

namespace raydial::render {

/// `samples_taken`, if given, is told what `take_samples` returns.
Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options, int* samples_taken = nullptr);

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                            int* samples_taken = nullptr);

}  // namespace raydial::render
