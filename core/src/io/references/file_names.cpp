#include "io/references/file_names.hpp"

#include "scene/looks.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::io {
namespace {

template <class Owner>
void rename_keys(Owner& owner, const Rename& rename) {
  for (const auto& property : schema::properties<Owner>()) {
    // A material keeps the maps of the model that is not in use.
    if (property.kind != schema::Kind::file || !(std::is_same_v<Owner, Material> || property.applies(owner))) continue;
    const std::string name = std::get<std::string>(property.get(owner));
    if (names_a_file<Owner>(name)) property.set(owner, rename(name));
  }
}

}  // namespace

void rename_files(Scene& scene, const Rename& rename) {
  for (Object& object : scene.objects) {
    if (object.shape == Shape::model) rename_keys(object, rename);
  }
  for (auto& entry : scene.materials) rename_keys(entry.second, rename);
  for (Light& light : scene.lights) rename_keys(light, rename);
  for (Look& look : scene.looks) raydial::rename_files(look, rename);
}

std::set<std::string> take_allowed_folders(Scene& scene) {
  std::set<std::string> folders;
  for (Object& object : scene.objects) {
    folders.merge(object.allow);
    object.allow.clear();
  }
  for (Look& look : scene.looks) {
    std::erase_if(look.set, [&](const std::string& text) {
      if (text.find('=') == std::string::npos) return false;
      const schema::Setting setting(text);
      const bool allows = setting.path.starts_with("objects.") && setting.path.ends_with(".allow");
      if (allows) folders.insert(setting.value);
      return allows;
    });
  }
  return folders;
}

void rename_files(Model& model, const Rename& rename) {
  for (auto& entry : model.materials) rename_keys(entry.second, rename);
  for (Light& light : model.lights) rename_keys(light, rename);
  if (model.stage) {
    for (Light& light : model.stage->environments) rename_keys(light, rename);
  }
  for (std::string& file : model.files) file = rename(file);
  std::map<std::string, std::string> embedded;
  for (auto& [name, bytes] : model.embedded) embedded[rename(name)] = std::move(bytes);
  model.embedded = std::move(embedded);
}

}  // namespace raydial::io
