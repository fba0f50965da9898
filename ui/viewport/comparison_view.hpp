#pragma once

#include "studies/comparer.hpp"
#include "studies/pinned_pixel.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui {

/// In place of the viewport while a picture is being compared. There must be a result.
std::vector<Layer> draw_comparison(Comparer& comparer, PinnedPixel& pin, const Scene& scene, const Area& area);

}  // namespace raydial::ui
