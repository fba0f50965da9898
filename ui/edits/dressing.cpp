#include "edits/dressing.hpp"

#include <algorithm>
#include <cmath>
#include <raydial/files.hpp>
#include <utility>

#include "document/selection.hpp"
#include "edits/materials.hpp"
#include "facade/basics.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

std::set<std::string> worn_materials(const Scene& scene) {
  std::set<std::string> worn{"default"};
  for (const Object& object : scene.objects) {
    worn.insert(object.material);
    for (const auto& swap : object.materials) worn.insert(swap.second);
    for (const auto& swap : object.part_materials) worn.insert(swap.second);
  }
  return worn;
}

/// Trying one preset after another must not fill the scene with them. One that was edited stays.
bool is_disposable(const Scene& scene, const std::string& name) {
  Material material = scene.materials.at(name);
  material.edge_radius = 0;
  const Preset* preset = find_preset(material.preset);
  const auto mentions = [&](const std::string& setting) { return setting.find(name) != std::string::npos; };
  return preset != nullptr && preset->material == material && name.starts_with(preset->name) &&
         std::ranges::none_of(scene.looks, [&](const Look& look) { return std::ranges::any_of(look.set, mentions); });
}

void put_on(Scene& scene, const Document& document, const Selection& target, const std::string& name) {
  if (chosen_part(document, target) >= 0) {
    scene.objects[target.index].part_materials[target_part(document, target)->name] = name;
    return;
  }
  const std::vector<bool> is_meant = with_descendants(document.layout().placements, selected_objects(target));
  for (int index = 0; index < std::ssize(scene.objects); ++index) {
    Object& object = scene.objects[index];
    if (is_group(object.shape) || !is_meant[index]) continue;
    object.material = name;
    object.materials.clear();
    object.part_materials.clear();
    object.color = Color(1);  // It would tint the new material.
  }
}

void wear(Document& document, const Selection& target, const std::string& stem, Material material) {
  if (target.object() < 0 || target.index >= std::ssize(document.scene().objects)) return;
  material.edge_radius = shown_material(document, target).material.edge_radius;
  document.edit([&](Scene& scene) {
    const std::set<std::string> before = worn_materials(scene);
    const std::string name = unused_name(stem, [&](const std::string& taken) {
      return scene.materials.contains(taken) && scene.materials.at(taken) != material;
    });
    scene.materials[name] = material;
    put_on(scene, document, target, name);
    const std::set<std::string> after = worn_materials(scene);
    for (const std::string& old : before) {
      if (!old.empty() && !after.contains(old) && is_disposable(scene, old)) scene.materials.erase(old);
    }
  });
}

/// Without coordinates, one repeat spans the object, but no more than is usual for a scan of a floor or a wall.
Mapping mapping_for(const Document& document, const Selection& target) {
  constexpr double widest_metres = 2;
  const int index = target_object(document, target);
  if (index < 0) return {};
  const Object& object = document.scene().objects[index];
  const Model::Part* part = target_part(document, target);
  const Mesh* mesh = part != nullptr ? part->mesh.get() : object.shape == Shape::mesh ? object.mesh.get() : nullptr;
  if (mesh != nullptr ? !mesh->uvs.empty() : !is_group(object.shape)) return {};
  const Bounds bounds = selection_bounds(document, {Selection::Kind::object, index, target.part});
  const Vec3 sides = bounds.radius() > 0 ? bounds.high - bounds.low : Vec3(1);
  const double scale = std::cbrt(std::abs(glm::determinant(Mat3(document.layout().placements[index].to_world))));
  double size = std::max({sides.x, sides.y, sides.z}) / scale;
  if (document.layout().unit == "m") size = std::min(size, widest_metres);
  return {.projection = MapProjection::box, .size = rounded_to_digits(size, 2)};
}

}  // namespace

Selection dressing_target(const Document& document) {
  if (document.selection.object() >= 0) return document.selection;
  const auto& objects = document.scene().objects;
  if (objects.size() == 1) return {Selection::Kind::object, 0};
  if (std::ranges::count(objects, Shape::model, &Object::shape) != 1) return {};
  return {Selection::Kind::object,
          static_cast<int>(std::ranges::find(objects, Shape::model, &Object::shape) - objects.begin())};
}

void wear_preset(Document& document, const Selection& target, const std::string& name) {
  Material material;
  start_from_preset(material, name);
  wear(document, target, name, material);
}

void wear_map_set(Document& document, const Selection& target, const MapSet& set) {
  if (target.object() >= std::ssize(document.scene().objects)) return;
  Material material = set.material;
  const Mapping mapping = mapping_for(document, target);
  change_mappings(material, [&](Mapping& each) { each = mapping; });
  if (!material.bump_map.empty()) material.bump_height *= selection_bounds(document, target).radius();
  wear(document, target, set.name, material);
}

void set_map(Document& document, const Selection& target, std::string_view key, const std::string& file) {
  Material material = shown_material(document, target).material;
  const schema::Property<Material>& property = *schema::find_property<Material>(key);
  if ((material.*property.text).empty()) {
    Mapping mapping = mapping_for(document, target);
    change_mappings(material, [&](const Mapping& other) {
      if (other.projection == MapProjection::box) mapping = other;
    });
    if (mapping != Mapping()) schema::set_mapping(material, key, mapping);
  }
  property.set(material, file);
  set_shown_material(document, target, material);
}

Scene preset_scene(const std::string& name) {
  Scene scene{
      .world = {.sky = Color(0.2)},
      .camera = {.position = {0, 1.9, 5}, .look_at = Vec3(0, -0.04, 0), .fov = 26},
      .render =
          {.samples = 40, .indirect = Indirect::path, .bounces = 5, .denoise = true, .transfer = Transfer::filmic},
      .lights = {{.type = LightType::environment, .file = "studio"}},
      .objects = {{.shape = Shape::sphere}, {.shape = Shape::plane, .position = {0, -1, 0}, .material = "floor"}}};
  scene.render.estimator = Estimator::plain;
  // Glass and metal show only what is around them.
  scene.materials["floor"] = {
      .color = Color(0.3), .specular = 0, .pattern = Pattern{PatternType::checker, Color(0.21), 0.7}};
  Material& material = scene.materials["default"];
  start_from_preset(material, name);
  double repeat = 2;
  change_mappings(material, [&](Mapping& mapping) {
    if (mapping.projection == MapProjection::box) repeat = std::exchange(mapping.size, 2);
  });
  material.bump_height *= 2 / repeat;
  load_assets(scene);
  return scene;
}

std::string preset_label(std::string_view name) {
  std::string label = capitalised(name);
  std::ranges::replace(label, '-', ' ');
  return label;
}

}  // namespace raydial::ui
