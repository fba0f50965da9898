// What lies under and behind the subject.
#pragma once

#include "session/editor.hpp"

namespace raydial::ui {

void draw_floor_section(Editor& editor);

/// Only those that the world's floor has. Returns whether the user changed one.
bool floor_rows(const Editor& editor, World& world);

}  // namespace raydial::ui
