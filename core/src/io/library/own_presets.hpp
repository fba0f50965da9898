// Keeps the user's own presets. `scene/presets.hpp` says where they are, and finds them by name.
#pragma once

#include <filesystem>
#include <raydial/scene.hpp>

namespace raydial::io {

/// Saves a material with copies of its maps, under a free name like `wanted`, and returns that. The scene holds the
/// models that any of those pictures are in.
std::string add_own_preset(const std::string& wanted, Material material, const Scene& scene);

/// Its maps stay, since a scene that is open may be showing them.
void remove_own_preset(const std::string& name);

/// For saving in `folder`. Maps from the user's library are copied into "textures" there, since another machine has no
/// such library. Nothing if the scene has none.
std::optional<Scene> with_library_maps_in(const Scene& scene, const std::filesystem::path& folder);

}  // namespace raydial::io
