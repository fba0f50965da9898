#include "placement/staging.hpp"

#include <algorithm>

#include "animation/clips.hpp"
#include "base/rounding.hpp"
#include "placement/layout.hpp"
#include "scene/camera.hpp"

namespace raydial::placement {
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

/// Some thousands of the model's points. Its box would leave far more air around it.
std::vector<Vec3> outline_of(const Model& model, std::span<const animation::Travel> travels) {
  std::vector<Vec3> outline;
  const auto add = [&](const Model::Part& part, const Vec3& point) {
    outline.push_back(transform_point(part.transform, point));
  };
  for (const animation::Travel& travel : travels) {
    outline.insert(outline.end(), travel.outline.begin(), travel.outline.end());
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

/// Rings around all that the points sweep out on a turntable about the middle of `bounds`.
std::vector<Vec3> swept(std::span<const Vec3> points, const Bounds& bounds, Up up) {
  constexpr int bands = 64;
  constexpr int turns = 32;
  const Mat3 axes = from_y_up(up);
  const double height = glm::dot(bounds.high - bounds.low, axes[1]);
  std::array<double, bands + 1> squared_radii{};
  for (const Vec3& point : points) {
    const Vec3 offset = (point - bounds.center()) * axes;
    const double level = height > 0 ? std::clamp(offset.y / height + 0.5, 0.0, 1.0) : 0;
    double& widest = squared_radii.at(std::lround(level * bands));
    widest = std::max(widest, offset.x * offset.x + offset.z * offset.z);
  }
  std::vector<Vec3> rings;
  for (int band = 0; band <= bands; ++band) {
    const Vec3 rim = axes * Vec3(std::sqrt(squared_radii.at(band)), height * (1.0 * band / bands - 0.5), 0);
    for (int turn = 0; turn < turns; ++turn) {
      rings.push_back(bounds.center() + rotation_matrix(EulerAngles{360.0 * turn / turns}, up) * rim);
    }
  }
  return rings;
}

/// Seen from above, what is near lies lowest in the picture. This is how far to raise the point that the camera looks
/// at, for as much air below the points as above.
Vec3 balancing_rise(const Scene& scene, std::span<const Vec3> points, const Vec3& center, Size size) {
  const Projector view(scene.camera, scene.world, size);
  double top = -std::numeric_limits<double>::infinity();
  double bottom = -top;
  for (const Vec3& point : points) {
    const double height = glm::dot(point - center, view.up - view.forward * (view.shift * view.step));
    const double widening = view.center.y * view.step * glm::dot(point - center, view.forward);
    top = std::max(top, height - widening);
    bottom = std::min(bottom, height + widening);
  }
  const Vec3 up = up_axis(scene.world.up);
  return up * ((top + bottom) / 2 / glm::dot(up, view.up));
}

/// Leaves some air around the model. Unless it is a room, it also stays in the picture on a turntable.
void frame_model(Scene& scene, const Model& model, const Bounds& bounds, bool is_room) {
  constexpr double air = 1.1;
  // Beside its panel, a window's picture is narrower than a render.
  Size size = scene.render.size;
  if (scene.camera.fov_axis == FovAxis::vertical) size.width = std::min(size.width, size.height * 4 / 3);
  std::vector<Vec3> points = outline_of(model, animation::travels_of(scene, scene.objects.front()));
  const std::vector<Vec3> rings = is_room ? std::vector<Vec3>() : swept(points, bounds, scene.world.up);
  for (Vec3& point : points) point = glm::mix(bounds.center(), point, air);
  points.insert(points.end(), rings.begin(), rings.end());
  const Vec3 rise = is_room ? Vec3(0) : balancing_rise(scene, points, bounds.center(), size);
  frame_points(scene.camera, scene.world, bounds.measured_from(-rise), points, size);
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

/// Whether most of its surface shows colours that are not to be lit, as a photo scan does.
bool is_mostly_unlit(const Model& model) {
  const auto is_unlit = [](const Material& material) { return material.model == MaterialModel::pbr && material.unlit; };
  double balance = 0;
  for (const Model::Part& part : model.parts) {
    const auto material = model.materials.find(part.material);
    const double size = part.bounds.transformed(part.transform).radius();
    balance += (material != model.materials.end() && is_unlit(material->second) ? 1.01 : -1) * size * size;
  }
  return balance > 0;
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
  frame_model(scene, model, bounds, into_room.has_value());

  scene.views.clear();
  for (const Model::Viewpoint& viewpoint : model.viewpoints) {
    const EulerAngles angles = to_euler(viewpoint.axes * glm::transpose(from_y_up(up)), up);
    View& added = scene.views.emplace_back(viewpoint.view);
    added.camera.yaw = angles.yaw;
    added.camera.pitch = angles.pitch;
    added.camera.roll = rounded_like(angles.roll, 1, 7) + 0.0;  // A file's floats leave a level camera a hair off.
  }

  scene.world.sky = studio_sky;
  scene.world.ground = studio_ground;
  scene.world.floor = into_room ? Floor::none : Floor::shadow;
  scene.render.indirect = Indirect::path;
  scene.render.denoise = true;
  // The filmic curve would darken levels that are already a picture's, and dither would move them.
  const bool is_lit = !is_mostly_unlit(model);
  scene.render.transfer = is_lit ? Transfer::filmic : Transfer::srgb;
  scene.render.dither = is_lit;
  scene.render.samples = staged_samples;
  if (model.is_bare) scene.objects.front().shading = MaterialModel::pbr;
  const auto is_phong = [](const auto& entry) { return entry.second.model == MaterialModel::phong; };
  scene.lights = studio_lights(!model.is_bare && std::ranges::any_of(model.materials, is_phong), up);
}

bool is_out_of_studio(const Scene& scene) {
  return scene.objects.size() == 1 && model_of(scene, scene.objects.front()) != nullptr &&
         std::ranges::count(scene.lights, "studio", &Light::name) == 0;
}

void return_to_studio(Scene& scene) {
  Scene studio = scene;
  studio.camera = {.fov = staged_fov};
  stage_model(studio);
  scene.camera = studio.camera;
  scene.lights = studio.lights;
  scene.world = studio.world;
  scene.world.background = Background::gradient;
  scene.render.exposure = 0;
}

}  // namespace raydial::placement
