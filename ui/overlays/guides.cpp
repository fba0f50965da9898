#include "overlays/guides.hpp"

#include "facade/scene.hpp"

#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr int deepest_drawn = 6;

Vec3 light_point(const inspect::HitExplanation& hit, const inspect::LightExplanation& light, double far) {
  return hit.point + light.direction * (std::isfinite(light.distance) ? light.distance : far);
}

/// The light whose vectors are drawn: the selected one, or else the one that matters most here.
int light_to_draw(const inspect::Explanation& explanation, int selected) {
  if (!explanation.first.hit) return -1;
  const auto& lights = explanation.first.hit->lights;
  const auto importance = [&](const inspect::LightExplanation& light) {
    return std::pair(light.index == selected, glm::length(light.diffuse + light.specular) + 1e-6 * light.n_dot_l);
  };
  return static_cast<int>(std::ranges::max_element(lights, {}, importance) - lights.begin());
}

void draw_tree(const Canvas& canvas, const inspect::RayExplanation& ray, ImU32 color, int depth, double far) {
  const Vec3 end = ray.hit ? ray.hit->point : ray.ray.origin + ray.ray.direction * far;
  canvas.line(ray.ray.origin, end, color, depth == 0 ? 1 : 0.8);
  if (!ray.hit) return;
  for (const inspect::LightExplanation& light : ray.hit->lights) {
    if (depth > 1 || light.n_dot_l <= 0 || light.cone <= 0 || light.falloff <= 0 || ray.hit->material.diffuse == 0) {
      continue;
    }
    canvas.dashed(light.blocked_by ? light.shadow_end : end, light_point(*ray.hit, light, far),
                  light.blocked_by ? colors::faint : colors::light_ray);
    if (!light.blocked_by) continue;
    canvas.line(end, light.shadow_end, colors::error, 0.8);
    if (const auto at = canvas.place(light.shadow_end)) canvas.dot(*at, 0.22, colors::error);
  }
  if (ray.hit->reflected && depth < deepest_drawn) {
    draw_tree(canvas, *ray.hit->reflected, colors::mirror_ray, depth + 1, far);
  }
  if (ray.hit->refracted && depth < deepest_drawn) {
    draw_tree(canvas, *ray.hit->refracted, colors::glass_ray, depth + 1, far);
  }
  if (const auto at = canvas.place(end)) canvas.dot(*at, 0.2, color);
}

}  // namespace

void draw_rays(const Canvas& canvas, const inspect::Explanation& explanation, int selected_light, double scene_radius) {
  const int light = light_to_draw(explanation, selected_light);
  const inspect::RayExplanation& first = explanation.first;
  draw_tree(canvas, first, colors::camera_ray, 0, 3 * scene_radius);
  if (const auto eye = canvas.place(first.ray.origin);
      eye && canvas.view.depth(first.ray.origin) > 1e-3 * scene_radius) {
    canvas.dot(*eye, 0.35, colors::camera_ray);
    canvas.tag(*eye - Vec2(0, 1.4 * canvas.em), "camera", colors::camera_ray);
  }
  if (!first.hit) return;
  const inspect::HitExplanation& hit = *first.hit;
  const auto vector = [&](const Vec3& direction, const char* label, ImU32 color) {
    canvas.arrow(hit.point, hit.point + direction * canvas.world_length(hit.point, 6.5), color, label);
  };
  vector(-first.ray.direction, "V", colors::camera_ray);
  vector(hit.normal, "N", colors::axes[1]);
  if (light < 0 || light >= std::ssize(hit.lights) || hit.lights[light].direction == Vec3(0)) return;
  const Vec3& to_light = hit.lights[light].direction;
  vector(to_light, "L", colors::light_ray);
  if (hit.lights[light].n_dot_l <= 0) return;
  vector(glm::reflect(-to_light, hit.normal), "R", IM_COL32(255, 140, 200, 255));
  vector(unit_vector(to_light - first.ray.direction), "H", IM_COL32(190, 160, 255, 255));
}

void draw_crop(const Canvas& canvas, const Projector& exported) {
  constexpr ImU32 shade = IM_COL32(0, 0, 0, 170);
  const Area& area = canvas.area();
  const Vec2 kept = exported.center * exported.step / (canvas.view.center * canvas.view.step);
  const Vec2 margin = glm::round(area.size * (1.0 - kept) / 2.0);
  for (int axis = 0; axis < 2; ++axis) {
    if (margin[axis] < 1) continue;
    Area bar = area;
    bar.size[axis] = margin[axis];
    canvas.box(bar, shade);
    bar.corner[axis] += area.size[axis] - margin[axis];
    canvas.box(bar, shade);
  }
}

void draw_camera_path(const Canvas& canvas, const Scene& scene) {
  constexpr int steps = 96;
  const std::vector<View> keys = animation::path_keys(scene);
  if (keys.size() < 2) return;
  std::vector<Vec3> points;
  for (int i = 0; i <= steps; ++i) {
    points.push_back(
        camera_at(scene, glm::mix(*keys.front().time, *keys.back().time, static_cast<double>(i) / steps)).position);
    // Seen from on it, the path is only in the way.
    if (i > 0 && glm::distance(points[i], canvas.view.position) <= glm::distance(points[i], points[i - 1])) return;
  }
  for (int i = 0; i < steps; ++i) canvas.line(points[i], points[i + 1], colors::accent, 0.8);
  for (const View& key : keys) {
    if (const auto at = canvas.place(key.camera.position)) canvas.dot(*at, 0.25, colors::accent);
  }
}

}  // namespace raydial::ui
