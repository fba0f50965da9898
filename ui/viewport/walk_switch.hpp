// The choice between walking and orbiting, in the corner of the picture of a room.
#pragma once

#include "session/walk.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

constexpr const char* walking_hint =
    "W, A, S and D or the wheel walk, a drag looks around, and a double click goes there.";

void draw_walk_switch(Walk& walk, const Area& picture);

}  // namespace raydial::ui
