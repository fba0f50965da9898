#pragma once

#include "session/editor.hpp"
#include "studies/exercises.hpp"

namespace raydial::ui {

/// The question, the choices and the answer. It takes over the Compare tab.
void draw_exercise_card(Exercises& exercises, Editor& editor);

}  // namespace raydial::ui
