#include "io/sources.hpp"

#include "image/pictures.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/asset_loader.hpp"
#include "scene/assets.hpp"
#include "scene/looks.hpp"

namespace raydial::io {

Sources::Sources(const Scene& scene, std::span<const fs::path> others) {
  for (const fs::path& file : others) add(file);
  for (const std::string& file : asset_files(scene)) add(file);
  const auto add_maps = [&](const std::map<std::string, Material>& materials) {
    for (const auto& entry : materials) {
      for (const MapSlot& slot : map_slots) add(image::without_levels_suffix(entry.second.*slot.file));
    }
  };
  add_maps(scene.materials);
  for (Look look : scene.looks) {
    rename_files(look, [&](const std::string& name) {
      add(image::without_levels_suffix(name));
      return name;
    });
  }
  if (!scene.assets) return;
  for (const auto& entry : scene.assets->models) add_maps(entry.second->materials);
}

void Sources::add(const fs::path& file) {
  if (file.empty()) return;
  const fs::path outer = outer_file(file);
  if (const auto identity = platform::identity_of(outer)) files_.emplace(*identity, outer);
}

void Sources::add(const Sources& others) { files_.insert(others.files_.begin(), others.files_.end()); }

bool Sources::contains(const fs::path& file) const {
  const auto identity = platform::identity_of(file);
  return identity && files_.contains(*identity);
}

void Sources::check_output(const fs::path& output) const {
  if (contains(output)) {
    const fs::path& source = files_.at(*platform::identity_of(output));
    const std::string alias = source.filename() == output.filename() ? "" : " as " + source.string();
    throw Error("will not write over this file, since the job itself reads it" + alias, output.string(), 0,
                "choose another name for the output");
  }
  platform::check_writable(output);
}

}  // namespace raydial::io
