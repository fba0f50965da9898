// A rig is planned for a subject in the open. In a room, its lights would stand behind the walls.
#pragma once

#include <raydial/scene.hpp>
#include <string_view>

#include "scene/bounds.hpp"

namespace raydial::opening {

/// If the scene's camera is in a room, arranges the rig there and returns true. The scene must hold its assets.
bool set_rig_indoors(Scene& scene, std::string_view name, const Bounds& subject);

}  // namespace raydial::opening
