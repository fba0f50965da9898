// From a file's name to a scene that is ready to draw. It lies above the tracer, since rays tell whether a model is a
// room. The plain `load_scene` is public, in files.hpp.
#pragma once

#include <raydial/files.hpp>

namespace raydial::opening {

/// Also gives the scene as it was before the settings were applied, but for those that steer its reading. `amend` may
/// change it at that point, which is before the files that it names are read.
LoadedScene load_scene(const std::filesystem::path& file, const LoadOptions& options, Scene* as_written,
                       const std::function<void(Scene&)>& amend = {});

}  // namespace raydial::opening
