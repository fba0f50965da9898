// Ready sets of lights.
#pragma once

#include <raydial/scene.hpp>
#include <string_view>

namespace raydial {

/// Replaces the lights with a rig, such as "soft", that is arranged about the subject for the scene's camera. In a
/// room its lights stay within the walls, and its sun comes in at a window. The setting "rig=NAME" does the same.
/// Throws `UsageError` if no rig has the name.
void apply_rig(Scene& scene, std::string_view name);

}  // namespace raydial
