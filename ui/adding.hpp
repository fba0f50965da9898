// Puts new things in the middle of the view, at a size that suits it.
#pragma once

#include "context.hpp"

namespace raydial::ui {

/// For a model, the user is asked for its file.
void add_shape(Context& context, Shape shape);
void add_light(Context& context, LightType type);

}  // namespace raydial::ui
