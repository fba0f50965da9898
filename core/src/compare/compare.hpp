// Fits a scene to a picture that another program drew, and names what the fit had to change.
#pragma once

#include "compare/comparison.hpp"
#include "io/rt.hpp"
#include "render/prepare.hpp"

namespace raydial {

/// `rt` is what the scene was read with, if it is a .rt file's. `progress` is told the share done, and may throw.
Comparison compare(
    Engine& engine, const std::shared_ptr<const PreparedScene>& prepared, const std::optional<RtSettings>& rt,
    const Picture& picture, const std::function<void(double)>& progress = [](double /*share*/) {});

}  // namespace raydial
