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

}  // namespace raydial::ui
