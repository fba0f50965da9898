// The suns that stand for the lights.
#pragma once

#include "document/document.hpp"
#include "overlays/canvas.hpp"

namespace raydial::ui {

/// The one under the mouse is named.
void draw_light_markers(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse);

/// The light whose marker is under the mouse, or -1.
int marker_at(const Canvas& canvas, const Document& document, const Vec2& mouse);

}  // namespace raydial::ui
