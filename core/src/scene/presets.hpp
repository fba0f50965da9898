// The library of materials. A released preset keeps its values for good, since saved scenes hold only its name.
#pragma once

#include <filesystem>
#include <raydial/scene.hpp>
#include <span>
#include <string_view>

namespace raydial {

struct Preset {
  std::string_view name;
  std::string_view family;
  std::string_view description;
  Material material;
};

/// Family by family. None has a length of its own, so each suits an object of any size.
std::span<const Preset> presets();

/// Null unless it is one of those.
const Preset* find_preset(std::string_view name);

/// The user's own presets are scene files in this folder, each with a default material. It may not exist yet.
std::filesystem::path own_presets_folder();

/// In order of name. A file that has the name of one of the library's is left out.
std::vector<std::string> own_preset_names();

std::filesystem::path own_preset_file(std::string_view name);

/// Throws `Error` if its file is at fault. It is defined in `io/library`, beside the reader that it needs.
Material read_own_preset(const std::string& name);

/// One of the library's or of the user's.
bool is_preset(std::string_view name);

/// Replaces all but `edge_radius`, which belongs to the part more than to its finish. One of the user's own leaves its
/// values and not its name, so that the scene opens on any machine.
void start_from_preset(Material& material, const std::string& name);

}  // namespace raydial
