#pragma once

#include "studies/exercises.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui {

/// In place of the viewport while the exercises are open.
std::vector<Layer> draw_exercise(const Exercises& exercises, const Area& room);

}  // namespace raydial::ui
