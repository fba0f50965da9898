// The picture itself, and the passes that come from its own samples: each light's share of it, and the shadow.
#pragma once

#include "render/passes.hpp"

namespace raydial::render {

/// Adds R, G, B and A, and those of the passes that are in `choice`.
void add_light_passes(Easel& easel, const PassChoice& choice, const RenderOptions& options, image::Layers& layers);

}  // namespace raydial::render
