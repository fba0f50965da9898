// Drawings over the picture that take no input.
#pragma once

#include "analysis/explanation.hpp"
#include "widgets/canvas.hpp"

namespace raydial::ui {

/// The world's axes, in the corner.
void draw_axis_marker(const Canvas& canvas);

/// The rays of an explained pixel, and N, L, V, R and H at its first hit, for one of its lights.
void draw_rays(const Canvas& canvas, const Explanation& explanation, int light, double scene_radius);

void draw_camera_path(const Canvas& canvas, const Scene& scene);

}  // namespace raydial::ui
