#include "io/assets/needs.hpp"

#include "base/text.hpp"
#include "image/pictures.hpp"

namespace raydial::io {

PictureNeeds needed_pictures(const Scene& scene) {
  PictureNeeds needs;
  const auto add = [&](const Material& material) {
    for (const MapSlot& slot : map_slots) {
      if (!(material.*slot.file).empty()) needs.textures.insert(texture_key(material, slot));
    }
  };
  for (const auto& entry : scene.materials) add(entry.second);
  std::set<std::pair<const Model*, std::string_view>> seen;
  for (const Object& object : scene.objects) {
    const Model* model = model_of(scene, object);
    if (model == nullptr || !seen.emplace(model, object.variant).second) continue;
    std::set<std::string_view> shown;
    const bool has_others = !model->variants.empty() || !model->scenes.empty();
    if (has_others) {
      for (const Model::Part& part : model->parts) shown.insert(material_name(object, part));
    }
    for (const auto& [name, material] : model->materials) {
      if (!has_others || shown.contains(name)) add(material);
    }
  }
  for (const Light& light : scene.lights) {
    if (light.type == LightType::environment && names_a_file<Light>(light.file)) needs.environments.insert(light.file);
  }
  return needs;
}

PictureNeeds missing_pictures(const Scene& scene) {
  PictureNeeds needs = needed_pictures(scene);
  if (!scene.assets) return needs;
  std::erase_if(needs.textures, [&](const TextureKey& key) { return scene.assets->textures.contains(key); });
  std::erase_if(needs.environments, [&](const std::string& name) { return scene.assets->environments.contains(name); });
  return needs;
}

std::string host_of(std::string_view picture) {
  picture = image::without_levels_suffix(picture);
  const std::size_t mark = picture.rfind('#');
  return std::string(picture.substr(0, mark != std::string::npos && parse_number(picture.substr(mark + 1)) ? mark : 0));
}

std::string file_of_picture(std::string_view picture) {
  const std::string host = host_of(picture);
  return host.empty() ? std::string(image::without_levels_suffix(picture)) : host;
}

}  // namespace raydial::io
