// A camera has a pose, whose keys only make sense together, and a lens, whose keys each stand alone.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::ui {

bool same_pose(const Camera& a, const Camera& b);

/// Does to `camera` what made `after` of `before`. A new pose brings the whole of `after`, and a change of the lens
/// brings only the keys that changed.
Camera with_change(Camera camera, const Camera& before, const Camera& after);

}  // namespace raydial::ui
