#include "document/edits.hpp"

#include <set>
#include <utility>

#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/names.hpp"
#include "scene/parts.hpp"
#include "scene/staging.hpp"

namespace raydial::ui {
namespace {

/// The part whose material `wearer` means, or null if it is no model.
const Model::Part* wearing_part(const Document& document, const Selection& wearer) {
  const int index = subject_of(document, wearer);
  const Model* model = index < 0 ? nullptr : model_of(document.scene(), document.scene().objects[index]);
  if (model == nullptr) return nullptr;
  const bool is_known = wearer.part >= 0 && wearer.part < std::ssize(model->parts);
  return &model->parts[is_known ? wearer.part : 0];
}

void wear(Scene& scene, const Document& document, const Selection& wearer, const std::string& name) {
  const int index = subject_of(document, wearer);
  if (const Model::Part* part = wearing_part(document, wearer)) {
    Object& object = scene.objects[index];
    const std::string& own = material_name(object, *part);
    object.part_materials.erase(part->name);
    if (name.empty()) {
      object.materials.erase(own);
      object.material.clear();
    } else {
      (chosen_part(document, wearer) >= 0 ? object.part_materials[part->name] : object.materials[own]) = name;
    }
  } else if (index >= 0) {
    scene.objects[index].material = name == "default" ? "" : name;
  }
}

std::string unused_material_name(const Scene& scene, const std::string& stem) {
  return unused_name(stem, [&](const std::string& taken) { return scene.materials.contains(taken); });
}

void add_and_wear(Document& document, const Selection& wearer, const std::string& stem, const Material& material) {
  document.edit([&](Scene& scene) {
    const std::string name = unused_material_name(scene, stem);
    scene.materials[name] = material;
    wear(scene, document, wearer, name);
  });
}

/// The lights of a model's file, where the object stands, bright enough to show it, and under names of their own.
std::vector<Light> model_lights(const Document& document, int object) {
  const Mat4& to_world = document.layout().placements[object].to_world;
  std::vector<Light> lights = model_of(document.scene(), document.scene().objects[object])->lights;
  const std::vector<std::string> names = light_names({.lights = lights});
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Light& light = lights[i];
    light.name = names[i] + " of " + document.layout().names[object];
    if (light.type != LightType::directional) light.position = transform_point(to_world, light.position);
    if (light.type != LightType::point) light.direction = unit_vector(Mat3(to_world) * light.direction);
  }
  return exposed(std::move(lights), document.layout().placements[object].bounds);
}

std::string unused_object_name(std::set<std::string>& taken, const std::string& stem) {
  return *taken.insert(unused_name(stem, [&](const std::string& name) { return taken.contains(name); })).first;
}

/// What joins a difference is to be taken from it, though it may stand earlier in the file than the first operand.
void make_last_child(Document& document, int object) {
  const auto& placements = document.layout().placements;
  int last = object;
  for (int i = object; i < std::ssize(placements); ++i) {
    if (placements[i].parent == placements[object].parent) last = i;
  }
  document.edit([&](Scene& scene) {
    std::rotate(scene.objects.begin() + object, scene.objects.begin() + object + 1, scene.objects.begin() + last + 1);
  });
  document.selection = {Selection::Kind::object, last};
}

}  // namespace

void add_object(Document& document, Object object, const std::optional<Material>& material) {
  document.edit([&](Scene& scene) { scene.objects.push_back(std::move(object)); });
  document.selection = {Selection::Kind::object, static_cast<int>(document.scene().objects.size()) - 1};
  if (material) add_and_wear(document, document.selection, document.layout().names.back(), *material);
}

void add_light(Document& document, LightType type, const Vec3& near) {
  const Vec3 up = up_axis(document.scene().world.up);
  const bool everywhere = type == LightType::ambient || type == LightType::hemisphere;
  Light light{.type = type, .intensity = everywhere ? 0.2 : 0.6};
  if (type == LightType::point || type == LightType::spot) light.position = near;
  if (type == LightType::environment) light.file = computed_environments.front();
  if (type == LightType::spot) light.direction = -up;
  if (type == LightType::directional) light.direction = from_y_up(document.scene().world.up) * Vec3(0.5, -1, -0.5);
  document.edit([&](Scene& scene) { scene.lights.push_back(light); });
  document.selection = {Selection::Kind::light, static_cast<int>(document.scene().lights.size()) - 1};
}

std::optional<Vec3> marker_position(const Light& light, const Bounds& subject) {
  if (light.with_camera) return std::nullopt;
  if (light.type == LightType::directional) {
    return subject.center() - unit_vector(light.direction) * (0.8 * subject.radius());
  }
  if (light.type == LightType::point || light.type == LightType::spot) return light.position;
  return std::nullopt;
}

void set_picture(Light& light, const std::string& file) {
  if (light.name == light.file) light.name.clear();
  light.file = file;
}

void duplicate_selection(Document& document) {
  const Selection original = document.selection;
  const Layout& layout = document.layout();
  const Vec3 right = orientation(document.camera, document.scene().world.up)[0];
  if (original.light() >= 0) {
    Light copy = document.scene().lights[original.index];
    copy.name.clear();
    copy.line = {};
    if (find_property<Light>("position")->applies(copy)) copy.position += right * layout.subject.radius() / 4.0;
    document.edit([&](Scene& scene) { scene.lights.push_back(copy); });
    document.selection.index = static_cast<int>(document.scene().lights.size()) - 1;
  }
  if (original.object() < 0) return;
  int copied = 0;
  document.edit([&](Scene& scene) {
    std::set<std::string> taken(layout.names.begin(), layout.names.end());
    std::map<std::string, std::string> renamed;
    const std::size_t first_copy = scene.objects.size();
    for (int i = 0; i < std::ssize(layout.placements); ++i) {
      if (!descends_from(layout.placements, i, original.index)) continue;
      if (i == original.index) copied = static_cast<int>(scene.objects.size());
      Object copy = scene.objects[i];
      copy.line = {};
      if (!copy.name.empty()) copy.name = renamed[scene.objects[i].name] = unused_object_name(taken, copy.name);
      scene.objects.push_back(std::move(copy));
    }
    for (Object& copy : std::span(scene.objects).subspan(first_copy)) {
      if (renamed.contains(copy.parent)) copy.parent = renamed[copy.parent];
    }
    // Beside the original, or there would seem to be no copy.
    if (scene.objects[copied].parent.empty()) {
      scene.objects[copied].position += right * layout.placements[original.index].bounds.radius();
    }
  });
  document.selection.index = copied;
}

void delete_selection(Document& document) {
  const Selection doomed = document.selection;
  const auto& placements = document.layout().placements;
  document.edit([&](Scene& scene) {
    if (doomed.light() >= 0) scene.lights.erase(scene.lights.begin() + doomed.index);
    if (doomed.object() < 0) return;
    std::vector<Object> kept;
    for (int i = 0; i < std::ssize(placements); ++i) {
      if (!descends_from(placements, i, doomed.index)) kept.push_back(std::move(scene.objects[i]));
    }
    scene.objects = std::move(kept);
  });
  document.selection = {};
}

void toggle_hidden(Document& document, int object) {
  if (object >= 0) document.edit([&](Scene& scene) { scene.objects[object].visible = !scene.objects[object].visible; });
}

void rename_object(Document& document, int object, const std::string& name) {
  document.edit([&](Scene& scene) {
    const std::string old = std::exchange(scene.objects[object].name, name);
    for (Object& child : scene.objects) {
      if (old.empty() || child.parent != old) continue;
      if (name.empty()) throw Error("an object with children needs a name");
      child.parent = name;
    }
  });
}

void set_parent(Document& document, int object, int parent) {
  const Layout& layout = document.layout();
  if (parent >= 0 && descends_from(layout.placements, parent, object)) throw Error("an object cannot go under itself");
  const Mat4 local =
      (parent < 0 ? Mat4(1) : glm::inverse(layout.placements[parent].to_world)) * layout.placements[object].to_world;
  document.edit([&](Scene& scene) {
    std::set<std::string> taken;
    for (const Object& other : scene.objects) taken.insert(other.name);
    if (parent >= 0 && scene.objects[parent].name.empty()) {
      scene.objects[parent].name = unused_object_name(taken, layout.names[parent]);
    }
    Object& child = scene.objects[object];
    child.parent = parent < 0 ? "" : scene.objects[parent].name;
    if (local == local_matrix(child, scene.world.up)) return;
    const Mat3 axes(local);
    child.position = local[3];
    child.scale = {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]),
                   glm::length(axes[2])};
    const Vec3 x = axes[0] / child.scale.x;
    const Vec3 z = unit_vector(glm::cross(x, axes[1]));
    child.rotation = in_form_of(child.rotation, {x, glm::cross(z, x), z}, scene.world.up);
  });
  if (parent >= 0 && document.scene().objects[parent].shape == Shape::difference) make_last_child(document, object);
}

int subject_of(const Document& document, const Selection& wearer) {
  const auto& objects = document.scene().objects;
  return wearer.object() < 0 && objects.size() == 1 ? 0 : wearer.object();
}

int chosen_part(const Document& document, const Selection& selection) {
  const Model* model =
      selection.object() < 0 ? nullptr : model_of(document.scene(), document.scene().objects[selection.index]);
  return model != nullptr && model->parts.size() > 1 && selection.part < std::ssize(model->parts) ? selection.part : -1;
}

const std::string& selection_name(const Document& document, const Selection& selection) {
  return chosen_part(document, selection) >= 0 ? wearing_part(document, selection)->name
                                               : document.layout().names[selection.index];
}

ShownMaterial shown_material(const Document& document, const Selection& wearer) {
  const Scene& scene = document.scene();
  const int index = subject_of(document, wearer);
  std::string name = index < 0 ? "" : scene.objects[index].material;
  if (const Model::Part* part = wearing_part(document, wearer)) {
    const Object& object = scene.objects[index];
    if (const std::string* worn = scene_material_name(object, *part)) return {*worn, scene.materials.at(*worn)};
    Material own = part_material(scene, object, *part);
    own.model = object.shading.value_or(own.model);
    return {material_name(object, *part), own, true};
  }
  if (name.empty()) name = "default";
  return {name, scene.materials.at(name)};
}

void set_shown_material(Document& document, const Selection& wearer, const Material& material) {
  const ShownMaterial shown = shown_material(document, wearer);
  document.edit([&](Scene& scene) {
    const std::string name = shown.is_models_own ? unused_material_name(scene, shown.name) : shown.name;
    scene.materials[name] = material;
    if (shown.is_models_own) scene.objects[subject_of(document, wearer)].materials[shown.name] = name;
  });
}

void assign_material(Document& document, const Selection& wearer, const std::string& name) {
  document.edit([&](Scene& scene) { wear(scene, document, wearer, name); });
}

void give_own_material(Document& document, const Selection& wearer) {
  if (wearer.object() < 0) return;
  add_and_wear(document, wearer, selection_name(document, wearer), shown_material(document, wearer).material);
}

bool has_points(const Document& document, int object) {
  if (const ModelSummary* summary = model_summary(document, object)) return summary->has_points;
  const Object& own = document.scene().objects[object];
  return own.shape == Shape::mesh && own.mesh && own.mesh->faces.empty();
}

const ModelSummary* model_summary(const Document& document, int object) {
  const Object& own = document.scene().objects[object];
  const auto found = document.layout().models.find({own.file, own.variant});
  return own.shape == Shape::model && found != document.layout().models.end() ? &found->second : nullptr;
}

bool has_model_lights(const Document& document, int object) {
  const std::vector<Light> own = model_lights(document, object);
  const auto& lights = document.scene().lights;
  return std::ranges::find_first_of(lights, own, {}, &Light::name, &Light::name) != lights.end();
}

void toggle_model_lights(Document& document, int object) {
  const std::vector<Light> own = model_lights(document, object);
  const auto is_own = [&](const Light& light) { return std::ranges::count(own, light.name, &Light::name) > 0; };
  document.edit([&](Scene& scene) {
    if (std::erase_if(scene.lights, is_own) == 0) scene.lights.insert(scene.lights.end(), own.begin(), own.end());
  });
}

Camera model_camera(const Document& document, int object, int viewpoint) {
  const Up up = document.scene().world.up;
  const Mat4& to_world = document.layout().placements[object].to_world;
  const Model::Viewpoint& own = model_of(document.scene(), document.scene().objects[object])->viewpoints.at(viewpoint);
  const Mat3 axes = Mat3(to_world) * own.axes;
  const Vec3 back = unit_vector(axes[2]);
  const Vec3 right = unit_vector(glm::cross(axes[1], back));
  const EulerAngles angles = to_euler(Mat3(right, glm::cross(back, right), back) * glm::transpose(from_y_up(up)), up);
  Camera camera = own.view.camera;
  camera.position = transform_point(to_world, camera.position);
  camera.extent *= glm::length(axes[1]);
  std::tie(camera.yaw, camera.pitch, camera.roll) = std::tie(angles.yaw, angles.pitch, angles.roll);
  return camera;
}

void set_up_axis(Document& document, Up up, Size picture) {
  const Mat3 turn = from_y_up(up) * glm::transpose(from_y_up(document.scene().world.up));
  const bool is_lone_model = document.scene().objects.size() == 1 && document.scene().objects[0].shape == Shape::model;
  const Vec3 center = document.layout().subject.center();
  document.edit([&](Scene& scene) {
    scene.world.up = up;
    for (Light& light : std::span(scene.lights).first(is_lone_model ? scene.lights.size() : 0)) {
      light.position = center + turn * (light.position - center);
      light.direction = turn * light.direction;
    }
  });
  frame_bounds(document.camera, document.scene().world, document.layout().subject, picture);
}

}  // namespace raydial::ui
