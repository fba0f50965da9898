#include "scene/staging.hpp"

#include <algorithm>

#include "scene/camera.hpp"
#include "scene/clips.hpp"
#include "scene/layout.hpp"

namespace raydial {
namespace {

constexpr int staged_samples = 32;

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

/// Some thousands of the model's points, spread out a little to leave air around it. Its box would leave far more.
std::vector<Vec3> outline_of(const Model& model, std::span<const Travel> travels, const Bounds& bounds) {
  constexpr double air = 1.1;
  std::vector<Vec3> outline;
  const auto add = [&](const Model::Part& part, const Vec3& point) {
    outline.push_back(glm::mix(bounds.center(), transform_point(part.transform, point), air));
  };
  for (const Travel& travel : travels) {
    for (const Vec3& point : travel.outline) outline.push_back(glm::mix(bounds.center(), point, air));
  }
  for (const Model::Part& part : model.parts) {
    if (!travels.empty() && !travels[&part - model.parts.data()].outline.empty()) continue;
    const std::size_t step = 1 + part.mesh->points.size() * model.parts.size() / 100'000;
    for (std::size_t i = 0; i < part.mesh->points.size(); i += step) add(part, part.mesh->points[i]);
    // The middles of its box's sides, which a sample might fall short of.
    for (int side = 0; side < 6; ++side) {
      Vec3 middle = part.bounds.center();
      middle[side % 3] = (side < 3 ? part.bounds.low : part.bounds.high)[side % 3];
      add(part, middle);
    }
  }
  return outline;
}

/// A room with a wall left out, like the Cornell box, has faces that look inwards. Its faces' areas, as vectors, add up
/// to one that points out of the opening. Returns the view into it, if the model is such a room.
std::optional<EulerAngles> view_into_room(const Model& model, const Bounds& bounds, Up up) {
  constexpr std::size_t most_faces = 200'000;
  std::size_t faces = 0;
  Vec3 sum(0);
  double area = 0;
  double inward_area = 0;
  for (const Model::Part& part : model.parts) {
    if ((faces += part.mesh->faces.size()) > most_faces) return std::nullopt;
    const double hand = glm::determinant(Mat3(part.transform)) < 0 ? -1 : 1;
    for (const glm::uvec3& face : part.mesh->faces) {
      const auto corner = [&](int i) { return transform_point(part.transform, part.mesh->points[face[i]]); };
      const Vec3 first = corner(0);
      const Vec3 normal = hand * glm::cross(corner(1) - first, corner(2) - first);
      const double own_area = glm::length(normal);
      sum += normal;
      area += own_area;
      if (glm::dot(normal, bounds.center() - first) > 0.25 * own_area * bounds.radius()) inward_area += own_area;
    }
  }
  const Vec3 opening = sum - up_axis(up) * glm::dot(sum, up_axis(up));
  if (!(inward_area > 0.6 * area && glm::length(opening) > 0.08 * area)) return std::nullopt;
  Camera camera;
  aim(camera, -opening, up);
  return EulerAngles{std::round(camera.yaw)};
}

/// A studio that turns with the camera. Phong's highlight is the picture of a lamp, so such a model gets one too.
std::vector<Light> studio_lights(bool needs_lamp, Up up) {
  std::vector<Light> lights{{.type = LightType::environment, .name = "studio", .file = "studio", .with_camera = true}};
  if (!needs_lamp) return lights;
  lights[0].intensity = 0.8;
  const Vec3 direction = rotation_matrix(EulerAngles{-45, -37}, up) * forward_axis(up);
  lights.push_back({.type = LightType::directional,
                    .name = "key",
                    .color = {1, 0.97, 0.92},
                    .intensity = 0.3,
                    .direction = glm::round(direction * 100.0) / 100.0,
                    .radius = 0.25,
                    .with_camera = true});
  return lights;
}

}  // namespace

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

void stage_model(Scene& scene) {
  const Model& model = *model_of(scene, scene.objects.front());
  const Up up = scene.world.up;
  const Bounds bounds = subject_bounds(scene, place_objects(scene));
  const auto into_room = view_into_room(model, bounds, up);
  const EulerAngles view = into_room ? *into_room : best_view(model, up);

  scene.camera.yaw = view.yaw;
  scene.camera.pitch = view.pitch;
  // Beside its panel, a window's picture is narrower than a render.
  Size size = scene.render.size;
  if (scene.camera.fov_axis == FovAxis::vertical) size.width = std::min(size.width, size.height * 4 / 3);
  frame_points(scene.camera, scene.world, bounds, outline_of(model, travels_of(scene, scene.objects.front()), bounds),
               size);

  scene.views.clear();
  for (const Model::Viewpoint& viewpoint : model.viewpoints) {
    const EulerAngles angles = to_euler(viewpoint.axes * glm::transpose(from_y_up(up)), up);
    View& added = scene.views.emplace_back(viewpoint.view);
    added.camera.yaw = angles.yaw;
    added.camera.pitch = angles.pitch;
    added.camera.roll = angles.roll;
  }

  scene.world.sky = {0.82, 0.83, 0.86};
  scene.world.ground = Color(0.5, 0.505, 0.53);
  scene.world.floor = into_room ? Floor::none : Floor::shadow;
  scene.render.indirect = Indirect::path;
  scene.render.transfer = Transfer::filmic;
  scene.render.samples = staged_samples;
  if (model.is_bare) scene.objects.front().shading = MaterialModel::pbr;
  const auto is_phong = [](const auto& entry) { return entry.second.model == MaterialModel::phong; };
  scene.lights = studio_lights(!model.is_bare && std::ranges::any_of(model.materials, is_phong), up);
}

}  // namespace raydial
