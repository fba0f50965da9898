#include "edits/model_extras.hpp"

#include "facade/scene.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

/// The lights of a model's file, where the object stands, bright enough to show it, and under names of their own.
std::vector<Light> model_lights(const Document& document, int object) {
  const Mat4& to_world = document.layout().placements[object].to_world;
  std::vector<Light> lights = model_of(document.scene(), document.scene().objects[object])->lights;
  const std::vector<std::string> names = light_names({.lights = lights});
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Light& light = lights[i];
    light.name = placement::model_light_name(names[i], document.layout().names[object]);
    if (schema::has_position(light)) light.position = transform_point(to_world, light.position);
    if (light.range) *light.range *= std::cbrt(std::abs(glm::determinant(Mat3(to_world))));
    if (schema::has_direction(light)) light.direction = unit_vector(Mat3(to_world) * light.direction);
  }
  return placement::exposed(std::move(lights), document.layout().placements[object].bounds);
}

}  // namespace

bool has_points(const Document& document, int object) {
  if (const ModelSummary* summary = model_summary(document, object)) return summary->has_points;
  const Object& own = document.scene().objects[object];
  return own.shape == Shape::mesh && own.mesh && own.mesh->faces.empty();
}

const ModelSummary* model_summary(const Document& document, int object) {
  const Object& own = document.scene().objects[object];
  const auto found = document.layout().models.find({own.file, own.scene, own.variant});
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

void allow_folder(Document& document, const std::string& folder) {
  document.edit([&](Scene& scene) {
    for (Object& object : scene.objects) {
      const Model* model = model_of(scene, object);
      if (model == nullptr || !model->refused_folders.contains(folder)) continue;
      object.allow.insert(folder);
      // Those that still hold are given again when it is read.
      std::erase_if(document.warnings, [&](const Diagnostic& warning) { return warning.file == object.file; });
    }
  });
}

Camera model_camera(const Document& document, int object, int viewpoint) {
  const Scene& scene = document.scene();
  return placement::model_camera(scene, scene.objects[object], document.layout().placements[object].to_world,
                                 static_cast<std::size_t>(viewpoint), scene.render.time);
}

void follow_model_camera(Document& document, int object, int viewpoint) {
  const Mat4 to_world = document.layout().placements[object].to_world;
  document.edit([&](Scene& scene) {
    Object& own = scene.objects.at(object);
    own.animation = placement::follow_model_camera(scene, own, to_world, static_cast<std::size_t>(viewpoint)).name;
  });
}

void choose_model_scene(Scene& scene, int object, const std::string& name) {
  Object& own = scene.objects.at(object);
  own.scene = name;
  // They name the parts of the scene before.
  own.hidden.clear();
  own.part_materials.clear();
  std::erase_if(own.materials, [&](const auto& swap) { return !model_of(scene, own)->materials.contains(swap.first); });
}

}  // namespace raydial::ui
