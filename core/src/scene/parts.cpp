#include "scene/parts.hpp"

#include <unordered_map>
#include <unordered_set>

#include "scene/names.hpp"

namespace raydial {

void name_parts(Model& model) {
  // A node with several materials is as many parts, and their materials tell them apart better than numbers do.
  std::unordered_map<std::string, const std::string*> first_materials;
  std::unordered_set<std::string> mixed;
  for (const Model::Part& part : model.parts) {
    if (*first_materials.try_emplace(part.name, &part.material).first->second != part.material) mixed.insert(part.name);
  }
  UniqueNames names;
  for (Model::Part& part : model.parts) {
    if (mixed.contains(part.name)) part.name += (part.name.empty() ? "" : "/") + part.material;
    part.name = names.take(part.name.empty() ? "part" : part.name);
  }
}

const std::string* scene_material_name(const Object& object, const Model::Part& part) {
  if (const auto own = object.part_materials.find(part.name); own != object.part_materials.end()) return &own->second;
  if (const auto swap = object.materials.find(material_name(object, part)); swap != object.materials.end()) {
    return &swap->second;
  }
  return object.material.empty() ? nullptr : &object.material;
}

const Material& part_material(const Scene& scene, const Object& object, const Model::Part& part) {
  const std::string* name = scene_material_name(object, part);
  return name != nullptr ? scene.materials.at(*name) : material_of(scene, object, material_name(object, part));
}

std::vector<std::string> unknown_parts(const Object& object, const Model& model) {
  constexpr std::size_t most_told = 5;  // Finding what each may have meant takes a walk through all the parts.
  std::set<std::string_view> named(object.hidden.begin(), object.hidden.end());
  for (const auto& swap : object.part_materials) named.insert(swap.first);
  for (auto part = model.parts.begin(); part != model.parts.end() && !named.empty(); ++part) named.erase(part->name);
  return {named.begin(), std::next(named.begin(), static_cast<std::ptrdiff_t>(std::min(named.size(), most_told)))};
}

}  // namespace raydial
