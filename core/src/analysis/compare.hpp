// Draws a scene as other renderers might, until it looks like a picture.
#pragma once

#include "analysis/hypothesis.hpp"

namespace raydial {

/// `rt` is what the scene was read with, if it is a .rt file's. `progress` is told the share done, and may throw.
Comparison compare(
    Engine& engine, const std::shared_ptr<const PreparedScene>& prepared, const std::optional<RtSettings>& rt,
    const Picture& picture, const std::function<void(double)>& progress = [](double /*share*/) {});

}  // namespace raydial
