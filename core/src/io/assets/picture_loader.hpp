// Decodes a scene's pictures, side by side.
#pragma once

#include <functional>
#include <raydial/error.hpp>

#include "io/assets/needs.hpp"

namespace raydial::io {

/// Adds them to the assets, which must hold the models that they lie in. One that cannot be read is null, and has a
/// warning. `progress` is called often, and only on the caller's thread.
void load_pictures(const PictureNeeds& needs, Assets& assets, std::vector<Diagnostic>& warnings,
                   const std::function<void(double)>& progress);

}  // namespace raydial::io
