// A model that encloses a space is shown from inside. Both functions take a scene that `stage_model` has staged.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::opening {

/// Judged from its faces alone, so that other models open without any rays being cast.
bool may_be_room(const Scene& scene);

/// If rays find that it is one, gives the scene a camera inside, the room's own light and a fitting exposure.
void enter_room(Scene& scene);

}  // namespace raydial::opening
