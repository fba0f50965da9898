#include "scene/staging.hpp"

#include <algorithm>

#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/layout.hpp"

namespace raydial {
namespace {

constexpr double staged_fov = 35;

/// How much surface the model shows from a direction, judged by a few thousand of its faces.
double shown_area(const Model& model, const Vec3& direction) {
  double area = 0;
  for (const Model::Part& part : model.parts) {
    const Mesh& mesh = *part.mesh;
    const std::size_t step = 1 + mesh.faces.size() * model.parts.size() / 4000;
    for (std::size_t i = 0; i < mesh.faces.size(); i += step) {
      const auto edge = [&](int corner) {
        return Mat3(part.transform) * Vec3(mesh.points[mesh.faces[i][corner]] - mesh.points[mesh.faces[i].x]);
      };
      area += std::abs(glm::dot(glm::cross(edge(1), edge(2)), direction)) * static_cast<double>(step);
    }
  }
  return area;
}

/// The first three-quarter view from above that shows nearly as much as the best one.
EulerAngles best_view(const Model& model, Up up) {
  constexpr std::array<EulerAngles, 5> views{{{32, -22}, {-32, -22}, {58, -22}, {-58, -22}, {32, -48}}};
  std::array<double, views.size()> areas{};
  std::ranges::transform(views, areas.begin(), [&](const EulerAngles& view) {
    return shown_area(model, rotation_matrix(view, up) * forward_axis(up));
  });
  const double enough = 0.6 * std::ranges::max(areas);
  return views.at(std::ranges::find_if(areas, [&](double area) { return !(area < enough); }) - areas.begin());
}

/// Files give their lights in physical units, so they are scaled together until the brightest shows the model's centre
/// white.
std::vector<Light> exposed(std::vector<Light> lights, const Bounds& bounds) {
  double brightest = 0;
  for (const Light& light : lights) {
    const double distance = light.falloff == Falloff::square
                                ? std::max(glm::distance(light.position, bounds.center()), bounds.radius() / 2)
                                : 1;
    brightest = std::max(brightest, light.intensity / (distance * distance));
  }
  for (Light& light : lights) light.intensity = brightest > 0 ? std::min(light.intensity / brightest, 1e12) : 0;
  return lights;
}

Vec3 rounded(const Vec3& v) { return glm::round(v * 100.0) / 100.0; }

}  // namespace

void stage_model(Scene& scene) {
  const Model& model = *model_of(scene, scene.objects.front());
  const Up up = scene.world.up;
  const Bounds bounds = subject_bounds(scene, place_objects(scene));
  const EulerAngles view = best_view(model, up);
  if (scene.camera.fov == Camera().fov) scene.camera.fov = staged_fov;
  scene.camera.yaw = view.yaw;
  scene.camera.pitch = view.pitch;
  // Beside its panel, a window's picture is narrower than a render.
  Size size = scene.render.size;
  if (scene.camera.fov_axis == FovAxis::vertical) size.width = std::min(size.width, size.height * 4 / 3);
  frame_bounds(scene.camera, scene.world, bounds, size);

  scene.views.clear();
  for (const Model::Viewpoint& viewpoint : model.viewpoints) {
    const EulerAngles angles = to_euler(viewpoint.axes * glm::transpose(from_y_up(up)), up);
    View& added = scene.views.emplace_back(viewpoint.view);
    added.camera.yaw = angles.yaw;
    added.camera.pitch = angles.pitch;
    added.camera.roll = angles.roll;
  }

  scene.world.sky = {0.62, 0.68, 0.78};
  scene.world.ground = Color(0.05, 0.055, 0.07);
  scene.render.indirect = Indirect::occlusion;
  scene.lights = {{.type = LightType::hemisphere,
                   .name = "sky",
                   .color = {0.95, 0.97, 1},
                   .intensity = 0.36,
                   .ground_color = {0.4, 0.37, 0.33}}};
  const auto add_lamp = [&](const char* name, double yaw, double pitch, const Color& color, double intensity) {
    const Vec3 direction = rotation_matrix(EulerAngles{view.yaw + yaw, pitch, 0}, up) * forward_axis(up);
    scene.lights.push_back({.type = LightType::directional,
                            .name = name,
                            .color = color,
                            .intensity = intensity,
                            .direction = rounded(direction),
                            .radius = 0.08});
  };
  for (const Light& light : exposed(model.lights, bounds)) scene.lights.push_back(light);
  if (model.lights.empty()) {
    add_lamp("key", -50, -48, {1, 0.96, 0.9}, 0.85);
    add_lamp("fill", 60, -12, {0.85, 0.92, 1}, 0.14);
  }
}

}  // namespace raydial
