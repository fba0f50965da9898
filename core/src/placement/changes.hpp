// What an edit makes stale, read off the property tables.
#pragma once

#include "scene/schema/property.hpp"

namespace raydial::placement {

/// The effect of all that differs between two scenes, but for their lights and cameras.
schema::Effect effect_on_surfaces(const Scene& before, const Scene& after);

/// Whether the same light falls on the same surfaces, however the two scenes are viewed and rendered.
bool same_lighting(const Scene& a, const Scene& b);

/// Whether all values are the same, but for the camera's.
bool same_content(const Scene& a, const Scene& b);

}  // namespace raydial::placement
