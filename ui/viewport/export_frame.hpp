// A frame in the shape of the exported picture. The live picture fills it, and so shows just what an export will.
#pragma once

#include "overlays/canvas.hpp"

namespace raydial::ui {

/// The largest area of that shape in the middle of `room`, with a margin.
Area export_frame_in(const Area& room, Size exported);

/// Its thirds and its size.
void draw_export_frame(const Canvas& canvas, Size exported);

}  // namespace raydial::ui
