#include "io/library/own_presets.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "image/pictures.hpp"
#include "io/assets/needs.hpp"
#include "io/toml/toml.hpp"
#include "platform/disk.hpp"
#include "scene/names.hpp"
#include "scene/presets.hpp"

namespace raydial::io {
namespace {

/// Returns the copy's name. It replaces no file, and takes one that has these bytes already.
std::string keep_copy(const std::string& bytes, const fs::path& folder, const fs::path& name) {
  const auto file_of = [&](const std::string& stem) { return folder / (stem + name.extension().string()); };
  const fs::path copy = file_of(unused_name(name.stem().string(), [&](const std::string& stem) {
    return platform::is_taken(file_of(stem)) && platform::read_bytes(file_of(stem)) != bytes;
  }));
  std::error_code ignored;  // The writing tells what is wrong.
  fs::create_directories(folder, ignored);
  if (!platform::is_taken(copy)) platform::write_bytes(copy, bytes);
  return copy.string();
}

std::string copy_of_picture(const std::string& picture, const fs::path& folder, const Scene& scene) {
  const std::string name(image::without_levels_suffix(picture));
  const std::string suffix(image::levels_suffix_of(picture));
  const std::string host = host_of(name);
  if (host.empty()) return keep_copy(platform::read_bytes(name), folder, fs::path(name).filename()) + suffix;
  const bool is_held =
      scene.assets && scene.assets->models.contains(host) && scene.assets->models.at(host)->embedded.contains(name);
  if (!is_held) throw Error("the model holds no such picture", name);
  const std::string& bytes = scene.assets->models.at(host)->embedded.at(name);
  std::string file = "picture-" + name.substr(host.size() + 1);
  for (const image::PictureCodec& codec : image::picture_codecs()) {
    if (std::ranges::any_of(codec.signatures, [&](std::string_view start) { return bytes.starts_with(start); })) {
      file += codec.extensions.front();
      break;
    }
  }
  return keep_copy(bytes, folder, file) + suffix;
}

}  // namespace

std::string add_own_preset(const std::string& wanted, Material material, const Scene& scene) {
  std::string stem(trim(wanted));
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == '#'; }, '-');
  stem.erase(0, stem.find_first_not_of('.'));
  const std::string name = unused_name(stem.empty() ? "material" : stem, is_preset);
  for (const MapSlot& slot : map_slots) {
    std::string& picture = material.*slot.file;
    if (!picture.empty()) picture = copy_of_picture(picture, own_presets_folder() / name, scene);
  }
  material.edge_radius = 0;
  Scene holder;
  holder.materials["default"] = material;
  std::error_code ignored;
  fs::create_directories(own_presets_folder(), ignored);
  platform::write_bytes(own_preset_file(name), write_toml(holder, own_presets_folder()));
  return name;
}

void remove_own_preset(const std::string& name) {
  std::error_code error;
  fs::remove(own_preset_file(name), error);
  if (error) throw Error("cannot remove: " + error.message(), own_preset_file(name).string());
}

std::optional<Scene> with_library_maps_in(const Scene& scene, const fs::path& folder) {
  const std::string library = (own_presets_folder() / "").string();
  if ((folder / "").string().starts_with(library)) return std::nullopt;
  std::optional<Scene> whole;
  for (const auto& [name, material] : scene.materials) {
    for (const MapSlot& slot : map_slots) {
      const std::string& picture = material.*slot.file;
      if (!picture.starts_with(library) || !platform::is_taken(image::without_levels_suffix(picture))) continue;
      if (!whole) whole = scene;
      whole->materials[name].*slot.file = copy_of_picture(picture, folder / "textures", scene);
    }
  }
  return whole;
}

}  // namespace raydial::io

namespace raydial {

Material read_own_preset(const std::string& name) {
  thread_local std::set<std::string> being_read;
  const fs::path file = own_preset_file(name);
  if (!being_read.insert(name).second) throw Error("this preset starts from itself", file.string());
  try {
    io::Report report(file.string());
    const Scene scene = io::read_toml(platform::read_text(file, limits::toml_bytes), file.parent_path(), report);
    report.throw_if_failed();
    being_read.erase(name);
    const auto named =
        std::ranges::find_if(scene.materials, [](const auto& entry) { return entry.first != "default"; });
    const Material& usual = scene.materials.at("default");
    return usual == Material() && named != scene.materials.end() ? named->second : usual;
  } catch (...) {
    being_read.erase(name);
    throw;
  }
}

}  // namespace raydial
