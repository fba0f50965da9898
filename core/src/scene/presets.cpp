#include "scene/presets.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "platform/user_folders.hpp"

namespace raydial {

const Preset* find_preset(std::string_view name) {
  const std::span<const Preset> all = presets();
  const auto found = std::ranges::find(all, name, &Preset::name);
  return found == all.end() ? nullptr : &*found;
}

fs::path own_presets_folder() { return fs::absolute(platform::data_folder() / "materials").lexically_normal(); }

fs::path own_preset_file(std::string_view name) { return own_presets_folder() / (std::string(name) + ".toml"); }

std::vector<std::string> own_preset_names() {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(own_presets_folder(), error); !error && it != fs::directory_iterator();
       it.increment(error)) {
    const std::string name = it->path().stem().string();
    if (it->path().extension() == ".toml" && find_preset(name) == nullptr) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

bool is_preset(std::string_view name) {
  return find_preset(name) != nullptr || std::ranges::count(own_preset_names(), name) > 0;
}

void start_from_preset(Material& material, const std::string& name) {
  const Preset* preset = find_preset(name);
  Material fresh = preset != nullptr ? preset->material : read_own_preset(name);
  if (material.edge_radius > 0) fresh.edge_radius = material.edge_radius;
  material = std::move(fresh);
}

}  // namespace raydial
