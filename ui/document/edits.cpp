#include "document/edits.hpp"

#include <set>
#include <utility>

#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/names.hpp"

namespace raydial::ui {
namespace {

/// The model's own material that the selection means, or null. With no selection, a lone model stands in.
const std::string* model_material(const Document& document, int& object) {
  const Scene& scene = document.scene();
  object = document.selection.object() < 0 && scene.objects.size() == 1 ? 0 : document.selection.object();
  const Model* model = object < 0 ? nullptr : model_of(scene, scene.objects[object]);
  if (model == nullptr) return nullptr;
  const int part = document.selection.part;
  return &model->parts[part >= 0 && part < std::ssize(model->parts) ? part : 0].material;
}

void wear(Scene& scene, const Document& document, const std::string& name) {
  int index = -1;
  const std::string* part = model_material(document, index);
  if (index < 0) return;
  if (part != nullptr) {
    scene.objects[index].materials[*part] = name;
  } else {
    scene.objects[index].material = name == "default" ? "" : name;
  }
}

void add_and_wear(Document& document, const std::string& stem, const Material& material) {
  document.edit([&](Scene& scene) {
    const std::string name =
        unused_name(stem, [&](const std::string& taken) { return scene.materials.contains(taken); });
    scene.materials[name] = material;
    wear(scene, document, name);
  });
}

std::string unused_object_name(std::set<std::string>& taken, const std::string& stem) {
  return *taken.insert(unused_name(stem, [&](const std::string& name) { return taken.contains(name); })).first;
}

}  // namespace

void add_object(Document& document, Object object) {
  document.edit([&](Scene& scene) { scene.objects.push_back(std::move(object)); });
  document.selection = {Selection::Kind::object, static_cast<int>(document.scene().objects.size()) - 1};
}

void add_light(Document& document, LightType type, const Vec3& near) {
  const Vec3 up = up_axis(document.scene().world.up);
  const bool everywhere = type == LightType::ambient || type == LightType::hemisphere;
  Light light{.type = type, .intensity = everywhere ? 0.2 : 0.6};
  if (type == LightType::point || type == LightType::spot) light.position = near;
  if (type == LightType::spot) light.direction = -up;
  if (type == LightType::directional) light.direction = from_y_up(document.scene().world.up) * Vec3(0.5, -1, -0.5);
  document.edit([&](Scene& scene) { scene.lights.push_back(light); });
  document.selection = {Selection::Kind::light, static_cast<int>(document.scene().lights.size()) - 1};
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
}

ShownMaterial shown_material(const Document& document) {
  const Scene& scene = document.scene();
  int index = -1;
  const std::string* part = model_material(document, index);
  std::string name = index < 0 ? "" : scene.objects[index].material;
  if (part != nullptr && scene.objects[index].materials.contains(*part)) {
    name = scene.objects[index].materials.at(*part);
  } else if (part != nullptr && name.empty()) {
    return {*part, &material_of(scene, scene.objects[index], *part), true};
  }
  if (name.empty()) name = "default";
  return {name, &scene.materials.at(name)};
}

void set_shown_material(Document& document, const Material& material) {
  const ShownMaterial shown = shown_material(document);
  if (shown.is_models_own) return add_and_wear(document, shown.name, material);
  document.edit([&](Scene& scene) { scene.materials[shown.name] = material; });
}

void assign_material(Document& document, const std::string& name) {
  document.edit([&](Scene& scene) { wear(scene, document, name); });
}

void give_own_material(Document& document) {
  const int object = document.selection.object();
  if (object >= 0) add_and_wear(document, document.layout().names[object], *shown_material(document).material);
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
