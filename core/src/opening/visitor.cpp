#include "opening/visitor.hpp"

#include <algorithm>
#include <numbers>

#include "scene/camera.hpp"
#include "scene/schema/property.hpp"

namespace raydial::opening {
namespace {

constexpr double room_fov = 55;
constexpr double eye_height = 1.6;  // In metres, like the next.
constexpr double least_headroom = 1.9;

}  // namespace

Visitor::Visitor(const Scene& scene, Inspector& inspector, const Traceable& traceable)
    : scene_(scene),
      inspector_(inspector),
      traceable_(traceable),
      architecture_(scene),
      up_(up_axis(scene.world.up)),
      in_metres_(length_unit(scene) == "m") {}

bool Visitor::shows_room(const Camera& camera) {
  if (is_in_room(camera.position, true)) return true;
  const Ray ray = Projector(camera, scene_.world, {2, 2}).ray({1, 1});
  const auto ahead = inspector_.pick(traceable_, ray.origin, ray.direction);
  return ahead && std::ranges::any_of(std::array{0.5, 0.85}, [&](double share) {
           return is_in_room(glm::mix(ray.origin, ahead->point, share), false);
         });
}

std::optional<Camera> Visitor::best_camera() {
  const auto found = best_camera_in(architecture_.walls);
  return found ? found : best_camera_in(architecture_.busy_part());
}

std::optional<double> Visitor::distance(const Vec3& from, const Vec3& direction) {
  const auto hit = inspector_.pick(traceable_, from, direction);
  return hit ? std::optional(glm::distance(from, hit->point)) : std::nullopt;
}

std::optional<Camera> Visitor::best_camera_in(const Bounds& region) {
  constexpr int side = 6;
  constexpr int storeys = 2;
  constexpr int turns = 12;
  if (region.empty()) return std::nullopt;
  std::optional<Camera> best;
  double best_worth = 0;
  for (int i = 0; i < side * side * storeys; ++i) {
    const Vec3 cell(i % side, i / (side * side), i / side % side);
    const Vec3 offset = from_y_up(scene_.world.up) * ((cell + 0.5) / Vec3(side, storeys, side) - 0.5);
    const auto eye = eye_near(region.center() + offset * (region.high - region.low));
    if (!eye || !is_in_room(*eye, false)) continue;
    for (int turn = 0; turn < turns; ++turn) {
      const Camera camera{.position = *eye, .yaw = 360.0 * (turn + 0.5) / turns - 180, .pitch = -6, .fov = room_fov};
      if (const double worth = worth_of(camera); worth > best_worth) {
        best = camera;
        best_worth = worth;
      }
    }
  }
  return best;
}

std::optional<Vec3> Visitor::eye_near(const Vec3& point) {
  const auto below = distance(point, -up_);
  const auto above = below ? distance(point, up_) : std::nullopt;
  if (!above) return std::nullopt;
  const double headroom = *below + *above;
  return point + up_ * (std::clamp(in_metres_ ? eye_height : headroom, 0.4 * headroom, 0.55 * headroom) - *below);
}

bool Visitor::is_in_room(const Vec3& point, bool has_camera) {
  constexpr int rays = 64;
  const auto below = distance(point, -up_);
  const auto above = distance(point, up_);
  if (!below || !above) return false;
  const Model& model = staged_model(scene_);
  std::set<int> parts;
  Bounds seen;
  int hits = 0;
  for (int i = 0; i < rays; ++i) {
    const double height = 1 - (2 * i + 1.0) / rays;
    const double turn = 2 * std::numbers::pi * std::numbers::phi * i;
    const double radius = std::sqrt(1 - height * height);
    const auto hit = inspector_.pick(traceable_, point, {radius * std::cos(turn), height, radius * std::sin(turn)});
    if (!hit) continue;
    ++hits;
    parts.insert(hit->part);
    seen.add(hit->point);
  }
  if (hits < 0.7 * rays) return false;
  const auto is_lamp = [&](const Model::Part& part) {
    const Bounds own = part.bounds.transformed(part.transform);
    return glows(scene_, part) && own.radius() < 0.7 * seen.radius() && is_in_sight(point, own);
  };
  const auto is_inside = [&](const Light& light) { return schema::has_position(light) && seen.holds(light.position); };
  const double headroom = *below + *above;
  const bool is_tall = in_metres_ && headroom > least_headroom;
  const bool fills_model = seen.radius() > 0.4 * architecture_.walls.radius();
  const bool is_furnished = parts.size() >= (has_camera ? 2 : least_furnishings);
  if (is_furnished && (has_camera || (is_tall && seen.radius() > 1.2 * headroom))) return true;
  if (!fills_model || headroom < 0.2 * seen.radius()) return false;
  if ((is_furnished || architecture_.faces_inwards()) && (has_camera || is_tall || !in_metres_)) return true;
  return std::ranges::any_of(model.lights, is_inside) || std::ranges::any_of(model.parts, is_lamp);
}

bool Visitor::is_in_sight(const Vec3& from, const Bounds& thing) {
  if (thing.holds(from)) return false;
  const auto hit = inspector_.pick(traceable_, from, thing.center() - from);
  const Vec3 margin(1e-4 * thing.radius());
  return hit && Bounds{thing.low - margin, thing.high + margin}.holds(hit->point);
}

double Visitor::worth_of(const Camera& camera) {
  constexpr Size grid{8, 5};
  constexpr int rays = grid.width * grid.height;
  const Projector view(camera, scene_.world, grid);
  std::set<int> parts;
  double nearness = 0;
  double hits = 0;
  for (int i = 0; i < rays; ++i) {
    const Ray ray = view.ray(Vec2(glm::ivec2(i % grid.width, i / grid.width)) + 0.5);
    const auto hit = inspector_.pick(traceable_, ray.origin, ray.direction);
    if (!hit) continue;
    ++hits;
    parts.insert(hit->part);
    nearness += 1 / glm::distance(ray.origin, hit->point);
  }
  if (parts.empty()) return 0;
  return hits / nearness * std::pow(hits / rays, 3) * static_cast<double>(parts.size());
}

}  // namespace raydial::opening
