// The world's axes, in the corner of the picture. A click on an end looks from there.
#pragma once

#include "overlays/canvas.hpp"

namespace raydial::ui {

void draw_axis_marker(const Canvas& canvas, const std::optional<Vec2>& mouse);

/// The direction to look in, if the mouse is on an end. The end that the camera looks from gives the other side.
std::optional<Vec3> axis_marker_sight(const Canvas& canvas, const Vec2& mouse);

}  // namespace raydial::ui
