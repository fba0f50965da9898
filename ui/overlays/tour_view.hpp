// Draws the tour over the picture from outside: the camera, its frustum, the grid of pixels and one pixel's rays.
#pragma once

#include "overlays/canvas.hpp"
#include "studies/tour.hpp"

namespace raydial::ui {

/// `view` tells which parts of the rays lie behind something.
void draw_tour(const Canvas& canvas, const Tour& tour, LiveView& view, const std::optional<Vec2>& mouse);

/// The pixel of the grid that is under the mouse, on the image plane or in the flat copy in the corner.
std::optional<glm::ivec2> cell_at(const Canvas& canvas, const Tour& tour, const Vec2& mouse);

}  // namespace raydial::ui
