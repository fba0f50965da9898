#include "scene/parts.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "scene/names.hpp"

namespace raydial {
namespace {

void make_unique_names(Model& model, std::string Model::Part::*member) {
  // A node with several materials is as many parts, and their materials tell them apart better than numbers do.
  std::unordered_map<std::string, const std::string*> first_materials;
  std::unordered_set<std::string> mixed;
  for (const Model::Part& part : model.parts) {
    const std::string& name = part.*member;
    if (*first_materials.try_emplace(name, &part.material).first->second != part.material) mixed.insert(name);
  }
  UniqueNames names;
  for (Model::Part& part : model.parts) {
    std::string& name = part.*member;
    if (member == &Model::Part::former_name && part.shares_former_name) {
      name = std::prev(&part)->former_name;
      continue;
    }
    if (mixed.contains(name)) name += (name.empty() ? "" : "/") + part.material;
    name = names.take(name.empty() ? "part" : name);
  }
}

void update_names(Object& object, const Model& model) {
  if (unknown_parts(object, model).empty()) return;
  std::unordered_map<std::string_view, std::vector<std::string>> present;
  for (const Model::Part& part : model.parts) present[part.former_name].push_back(part.name);
  present.erase("");
  const auto updated = [&](const std::string& name) {
    return present.contains(name) ? present.at(name) : std::vector{name};
  };
  Object renamed;
  for (const std::string& former : object.hidden) {
    for (const std::string& name : updated(former)) renamed.hidden.insert(name);
  }
  for (const auto& [former, material] : object.part_materials) {
    for (const std::string& name : updated(former)) renamed.part_materials[name] = material;
  }
  // A slip in one name is no reason to take the others for former ones.
  if (!unknown_parts(renamed, model).empty()) return;
  object.hidden = std::move(renamed.hidden);
  object.part_materials = std::move(renamed.part_materials);
}

}  // namespace

void name_parts(Model& model) {
  if (std::ranges::any_of(model.parts, [](const Model::Part& part) { return !part.former_name.empty(); })) {
    for (Model::Part& part : model.parts) part.former_name = part.former_name.empty() ? part.name : part.former_name;
    make_unique_names(model, &Model::Part::former_name);
  }
  make_unique_names(model, &Model::Part::name);
}

void update_part_names(Scene& scene) {
  for (Object& object : scene.objects) {
    if (const Model* model = model_of(scene, object)) update_names(object, *model);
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
