// A picture with the passes that compositors work from. docs/reference/commands.md says what each channel holds.
#pragma once

#include "image/layers.hpp"
#include "render/draw.hpp"
#include "render/pass_choice.hpp"

namespace raydial::render {

/// R, G, B and A are linear light, before any finishing.
image::Layers draw_passes(Easel& easel, const PassChoice& choice, const RenderOptions& options);

/// Adds the first few numbers of each pixel as channels: one for each letter, with `prefix` in front.
void add_channels(image::Layers& layers, const std::string& prefix, std::string_view letters,
                  const LinearRgbaImage& image);

LinearRgbaImage mean_of_samples(Engine& engine, const Shot& shot, int samples);

/// The same shot with a view of its surfaces in place of its light, over nothing.
Shot surface_shot(Shot shot, Pass pass);

}  // namespace raydial::render
