// Drawings over the picture that take no input.
#pragma once

#include "inspect/explain.hpp"
#include "overlays/canvas.hpp"

namespace raydial::ui {

/// The rays of an explained pixel, and N, L, V, R and H at its first hit, for one of its lights.
void draw_rays(const Canvas& canvas, const inspect::Explanation& explanation, int selected_light, double scene_radius);

/// Darkens what an exported picture of this projector's shape would leave out.
void draw_crop(const Canvas& canvas, const Projector& exported);

void draw_camera_path(const Canvas& canvas, const Scene& scene);

}  // namespace raydial::ui
