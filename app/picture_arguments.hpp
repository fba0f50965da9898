// Tells a scene from the pictures of it, in whichever order they were given. These throw `UsageError`.
#pragma once

#include "options.hpp"

namespace raydial::app {

bool is_folder(const std::filesystem::path& name);

/// For `compare`. `scene` is its first name, and trades places with the last if that is the scene.
void settle_comparison(std::string& scene, Options& options);

/// For the window: one file and one picture are not two things to step through.
void take_picture_from_files(Options& options);

}  // namespace raydial::app
