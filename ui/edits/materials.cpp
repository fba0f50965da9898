#include "edits/materials.hpp"

#include "document/selection.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {
namespace {

void assign(Scene& scene, const Document& document, const Selection& target, const std::string& name) {
  const int index = target_object(document, target);
  if (const Model::Part* part = target_part(document, target)) {
    Object& object = scene.objects[index];
    const std::string& own = material_name(object, *part);
    object.part_materials.erase(part->name);
    if (name.empty()) {
      object.materials.erase(own);
      object.material.clear();
    } else {
      (chosen_part(document, target) >= 0 ? object.part_materials[part->name] : object.materials[own]) = name;
    }
  } else if (index >= 0) {
    scene.objects[index].material = name == "default" ? "" : name;
  }
}

std::string unused_material_name(const Scene& scene, const std::string& stem) {
  return unused_name(stem, [&](const std::string& taken) { return scene.materials.contains(taken); });
}

}  // namespace

void add_and_assign(Document& document, const Selection& target, const std::string& stem, const Material& material) {
  document.edit([&](Scene& scene) {
    const std::string name = unused_material_name(scene, stem);
    scene.materials[name] = material;
    assign(scene, document, target, name);
  });
}

ShownMaterial shown_material(const Document& document, const Selection& target) {
  const Scene& scene = document.scene();
  const int index = target_object(document, target);
  std::string name = index < 0 ? "" : scene.objects[index].material;
  if (const Model::Part* part = target_part(document, target)) {
    const Object& object = scene.objects[index];
    if (const std::string* worn = scene_material_name(object, *part)) return {*worn, scene.materials.at(*worn)};
    Material own = part_material(scene, object, *part);
    own.model = object.shading.value_or(own.model);
    return {material_name(object, *part), own, true};
  }
  if (name.empty()) name = "default";
  return {name, scene.materials.at(name)};
}

void set_shown_material(Document& document, const Selection& target, const Material& material) {
  const ShownMaterial shown = shown_material(document, target);
  document.edit([&](Scene& scene) {
    const std::string name = shown.is_models_own ? unused_material_name(scene, shown.name) : shown.name;
    scene.materials[name] = material;
    if (shown.is_models_own) scene.objects[target_object(document, target)].materials[shown.name] = name;
  });
}

void assign_material(Document& document, const Selection& target, const std::string& name) {
  document.edit([&](Scene& scene) { assign(scene, document, target, name); });
}

void give_own_material(Document& document, const Selection& target) {
  if (target.object() < 0) return;
  add_and_assign(document, target, selection_name(document, target), shown_material(document, target).material);
}

}  // namespace raydial::ui
