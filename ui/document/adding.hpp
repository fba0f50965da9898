// Puts new things on the floor in view, apart from the others and at a size that suits the view.
#pragma once

#include "document/live_view.hpp"

namespace raydial::ui {

/// What File, New starts from: a floor, a lamp, a little ambient light and a camera.
Scene new_scene();

/// Each selects what it adds. A shape gets a material of its own, in a colour that the last few did not have.
void add_shape(Document& document, LiveView& view, Shape shape);
/// A union, an intersection or a difference of a box and a ball, to be reshaped or replaced.
void add_combination(Document& document, LiveView& view, Shape shape);
/// The model's file must have been read.
void add_model(Document& document, LiveView& view, Object model);
void add_light(Document& document, LiveView& view, LightType type);

}  // namespace raydial::ui
