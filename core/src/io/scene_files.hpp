// Choosing a reader or a writer. `load_scene` and `save_scene` themselves are public, in files.hpp.
#pragma once

#include <raydial/files.hpp>

#include "io/rt/rt.hpp"

namespace raydial::io {

enum class SceneFormat { toml, rt, model };

SceneFormat scene_format(const std::filesystem::path& file);

/// Throws `UsageError` unless scenes can be written under this name.
void check_scene_extension(const std::filesystem::path& file);

/// Also gives the scene as it was before the settings were applied, but for those that steer its reading.
LoadedScene load_scene(const std::filesystem::path& file, const LoadOptions& options, Scene* as_written);

/// The `rt.*` settings among these, and `world.handedness`.
RtSettings rt_settings(std::span<const std::string> settings);

/// What `save_scene` would lose: the comments of the file that is there, and what the format cannot hold.
std::vector<Diagnostic> losses_of_saving(const Scene& scene, const std::filesystem::path& file);

/// Like `save_scene`, for a scene that came from `source`: whatever else `file` held is kept beside it.
std::vector<Diagnostic> convert_scene(const Scene& scene, const std::filesystem::path& source,
                                      const std::filesystem::path& file);

}  // namespace raydial::io
