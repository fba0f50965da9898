// The formats of scenes, and saving in them. `save_scene` itself is public, in files.hpp.
#pragma once

#include <raydial/files.hpp>

#include "io/rt/rt.hpp"

namespace raydial::io {

enum class SceneFormat { toml, rt, model };

SceneFormat scene_format(const std::filesystem::path& file);

/// Throws `UsageError` unless scenes can be written under this name.
void check_scene_extension(const std::filesystem::path& file);

constexpr std::string_view rt_prefix = "rt.";

/// The `rt.*` settings among these, and `world.handedness`.
RtSettings rt_settings(std::span<const std::string> settings);

/// Each stage counts from 0, and the share that is told must never fall. Copies share how far it has come.
std::function<void(double)> never_falling(const std::function<void(double)>& progress);

/// What `save_scene` would lose: the comments of the file that is there, and what the format cannot hold.
std::vector<Diagnostic> losses_of_saving(const Scene& scene, const std::filesystem::path& file);

/// Like `save_scene`, for a scene that came from `source`: whatever else `file` held is kept beside it.
std::vector<Diagnostic> convert_scene(const Scene& scene, const std::filesystem::path& source,
                                      const std::filesystem::path& file,
                                      const std::function<void(double)>& progress = {});

}  // namespace raydial::io
