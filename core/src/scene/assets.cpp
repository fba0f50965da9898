#include "scene/assets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>

#include "scene/numbered.hpp"

namespace raydial {
namespace {

const Model* model_of_file(const Scene& scene, const Object& object) {
  if (object.shape != Shape::model || !scene.assets) return nullptr;
  const auto found = scene.assets->models.find(object.file);
  return found == scene.assets->models.end() ? nullptr : found->second.get();
}

}  // namespace

const Model* model_of(const Scene& scene, const Object& object) {
  const Model::Alternative* chosen = chosen_scene(scene, object);
  return chosen != nullptr && chosen->model ? chosen->model.get() : model_of_file(scene, object);
}

std::span<const Model::Alternative> scenes_of(const Scene& scene, const Object& object) {
  const Model* model = model_of_file(scene, object);
  return model != nullptr ? model->scenes : std::span<const Model::Alternative>();
}

const Model::Alternative* chosen_scene(const Scene& scene, const Object& object) {
  return object.scene.empty() ? nullptr : named_or_numbered(scenes_of(scene, object), object.scene);
}

void check_chosen_scene(const Scene& scene, const Object& object) {
  if (object.scene.empty() || model_of_file(scene, object) == nullptr) return;
  const std::span<const Model::Alternative> all = scenes_of(scene, object);
  const Model::Alternative* chosen = chosen_scene(scene, object);
  if (chosen != nullptr ? chosen->model || chosen->is_default : all.empty() && object.scene == "0") return;
  if (chosen != nullptr) {
    throw Error(fmt::format("the model's scene {} has nothing to draw", in_quotes(chosen->name)), {},
                object.line.number);
  }
  throw Error("the model has no scene " + in_quotes(object.scene), {}, object.line.number,
              all.empty() ? "it has only one, so leave the key out" : "it has: " + numbered_names(all));
}

TextureKey texture_key(const Material& material, const MapSlot& slot) {
  const std::string& picture = material.*slot.file;
  if (slot.file == &Material::bump_map) return {picture, TextureUse::heights};
  if (slot.file == &Material::texture && material.alpha != Alpha::opaque) return {picture, TextureUse::cutout};
  return {picture, slot.encoding == Encoding::srgb ? TextureUse::color : TextureUse::data};
}

const image::Texture* find_texture(const Scene& scene, const Material& material, const MapSlot& slot) {
  if ((material.*slot.file).empty() || !scene.assets) return nullptr;
  const auto found = scene.assets->textures.find(texture_key(material, slot));
  return found == scene.assets->textures.end() ? nullptr : found->second.get();
}

const Material& material_of(const Scene& scene, const Object& object) {
  static const std::string default_name = "default";
  return scene.materials.at(object.material.empty() ? default_name : object.material);
}

const Material& material_of(const Scene& scene, const Object& object, const std::string& model_material) {
  if (const auto swap = object.materials.find(model_material); swap != object.materials.end()) {
    return scene.materials.at(swap->second);
  }
  const auto& own = model_of(scene, object)->materials;
  const auto found = own.find(model_material);
  return object.material.empty() && found != own.end() ? found->second : material_of(scene, object);
}

const std::string& material_name(const Object& object, const Model::Part& part) {
  const auto found = part.variant_materials.find(object.variant);
  return found != part.variant_materials.end() ? found->second : part.material;
}

bool is_computed_environment(std::string_view name) { return std::ranges::count(computed_environments, name) > 0; }

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const glm::vec3& point : mesh.points) bounds.add(Vec3(point));
  return bounds;
}

std::size_t count_triangles(const Scene& scene) {
  std::size_t count = 0;
  for (const Object& object : scene.objects) {
    if (object.shape == Shape::triangle) ++count;
    if (object.shape == Shape::mesh && object.mesh) count += object.mesh->faces.size();
    if (const Model* model = model_of(scene, object)) {
      for (const Model::Part& part : model->parts) count += part.mesh->faces.size();
    }
  }
  return count;
}

}  // namespace raydial
