#include "opening/rooms.hpp"

#include <algorithm>
#include <numbers>
#include <raydial/inspect.hpp>
#include <raydial/render.hpp>

#include "placement/staging.hpp"
#include "scene/camera.hpp"
#include "scene/names.hpp"
#include "scene/parts.hpp"

namespace raydial::opening {
namespace {

constexpr double room_fov = 55;
constexpr double eye_height = 1.6;  // In metres, like the next.
constexpr double least_headroom = 1.9;
constexpr std::size_t least_furnishings = 4;

const Model& staged_model(const Scene& scene) { return *model_of(scene, scene.objects.front()); }

const Material& staged_material(const Scene& scene, const Model::Part& part) {
  return part_material(scene, scene.objects.front(), part);
}

bool has_own_light(const Scene& scene) {
  const Model& model = staged_model(scene);
  const auto glows = [&](const Model::Part& part) { return staged_material(scene, part).emission != Color(0); };
  return std::ranges::any_of(model.lights, [](const Light& light) { return light.intensity > 0; }) ||
         std::ranges::any_of(model.parts, glows);
}

bool holds(const Bounds& bounds, const Vec3& point) { return !bounds.within({point, point}).empty(); }

/// How a model's faces lie.
struct Architecture {
  explicit Architecture(const Scene& scene) {
    constexpr std::size_t most_faces = 500'000;
    const Model& model = staged_model(scene);
    const Vec3 up = up_axis(scene.world.up);
    std::size_t faces = 0;
    for (const Model::Part& part : model.parts) {
      bounds.add(part.bounds.transformed(part.transform));
      faces += part.mesh->faces.size();
    }
    for (const Model::Part& part : model.parts) {
      const Mesh& mesh = *part.mesh;
      const double hand = glm::determinant(Mat3(part.transform)) < 0 ? -1 : 1;
      const std::size_t step = 1 + (faces > most_faces ? mesh.faces.size() * model.parts.size() / most_faces : 0);
      for (std::size_t i = 0; i < mesh.faces.size(); i += step) {
        const auto corner = [&](int which) {
          return transform_point(part.transform, mesh.points[mesh.faces[i][which]]);
        };
        add({corner(0), corner(1), corner(2)}, hand * static_cast<double>(step), up);
      }
    }
  }

  /// Floors, ceilings and walls make up much of it. The ground outside may dwarf the walls.
  [[nodiscard]] bool is_built() const {
    if (level > 0.8 * area) return upright > 0;
    return std::min(level, upright) > 0.08 * area && level + upright > 0.45 * area;
  }
  /// Its faces are wound to be seen from within.
  [[nodiscard]] bool faces_inwards() const { return outward < -0.2 * area; }

  /// Where most of its faces are. In a wide landscape, that is where the furniture is.
  [[nodiscard]] Bounds busy_part() const {
    const Vec3 mean = sum_ / count_;
    const Vec3 reach = 2.0 * glm::sqrt(glm::max(squares_ / count_ - mean * mean, 0.0));
    return Bounds{mean - reach, mean + reach}.measured_from(-bounds.center());
  }

  Bounds bounds;
  Bounds walls;  ///< Without any ground that runs on outside.
  double area = 0;
  double level = 0;
  double upright = 0;
  double outward = 0;  ///< The area that faces away from the middle, less that which faces it.

 private:
  void add(const std::array<Vec3, 3>& corners, double weight, const Vec3& up) {
    const Vec3 normal = weight * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double own = glm::length(normal);
    const double rise = std::abs(glm::dot(normal, up));
    const Vec3 offset = corners[0] - bounds.center();
    ++count_;
    sum_ += offset;
    squares_ += offset * offset;
    area += own;
    outward += glm::dot(normal, offset) > 0 ? own : -own;
    if (rise > 0.99 * own) level += own;
    if (!(rise < 0.1 * own)) return;
    upright += own;
    for (const Vec3& corner : corners) walls.add(corner);
  }

  double count_ = 0;
  Vec3 sum_{0};
  Vec3 squares_{0};
};

/// Looks around in a model with rays.
class Visitor {
 public:
  Visitor(const Scene& scene, Inspector& inspector, const Traceable& traceable)
      : scene_(scene),
        inspector_(inspector),
        traceable_(traceable),
        architecture_(scene),
        up_(up_axis(scene.world.up)),
        in_metres_(length_unit(scene) == "m") {}

  /// Whether it stands in a room, or looks into one through an opening.
  bool shows_room(const Camera& camera) {
    if (is_in_room(camera.position, true)) return true;
    const Ray ray = Projector(camera, scene_.world, {2, 2}).ray({1, 1});
    const auto ahead = inspector_.pick(traceable_, ray.origin, ray.direction);
    return ahead && std::ranges::any_of(std::array{0.5, 0.85}, [&](double share) {
             return is_in_room(glm::mix(ray.origin, ahead->point, share), false);
           });
  }

  std::optional<Camera> best_camera() {
    const auto found = best_camera_in(architecture_.walls);
    return found ? found : best_camera_in(architecture_.busy_part());
  }

  std::optional<double> distance(const Vec3& from, const Vec3& direction) {
    const auto hit = inspector_.pick(traceable_, from, direction);
    return hit ? std::optional(glm::distance(from, hit->point)) : std::nullopt;
  }

 private:
  /// Tries places at eye level all over the region, and ways to look from each.
  std::optional<Camera> best_camera_in(const Bounds& region) {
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

  /// Nothing unless there is a floor below the point, and a ceiling above.
  std::optional<Vec3> eye_near(const Vec3& point) {
    const auto below = distance(point, -up_);
    const auto above = below ? distance(point, up_) : std::nullopt;
    if (!above) return std::nullopt;
    const double headroom = *below + *above;
    return point + up_ * (std::clamp(in_metres_ ? eye_height : headroom, 0.4 * headroom, 0.55 * headroom) - *below);
  }

  /// The inside of a product is enclosed too. A room is also spacious, and has something in it to see.
  bool is_in_room(const Vec3& point, bool has_camera) {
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
      const Material& material = staged_material(scene_, part);
      const Bounds own = part.bounds.transformed(part.transform);
      return material.emission != Color(0) && own.radius() < 0.7 * seen.radius() && is_in_sight(point, own);
    };
    const auto is_inside = [&](const Light& light) {
      return light.type != LightType::directional && holds(seen, light.position);
    };
    const double headroom = *below + *above;
    const bool is_tall = in_metres_ && headroom > least_headroom;
    const bool fills_model = seen.radius() > 0.4 * architecture_.walls.radius();
    const bool is_furnished = parts.size() >= (has_camera ? 2 : least_furnishings);
    if (is_furnished && (has_camera || (is_tall && seen.radius() > 1.2 * headroom))) return true;
    if (!fills_model || headroom < 0.2 * seen.radius()) return false;
    if ((is_furnished || architecture_.faces_inwards()) && (has_camera || is_tall || !in_metres_)) return true;
    return std::ranges::any_of(model.lights, is_inside) || std::ranges::any_of(model.parts, is_lamp);
  }

  bool is_in_sight(const Vec3& from, const Bounds& thing) {
    if (holds(thing, from)) return false;
    const auto hit = inspector_.pick(traceable_, from, thing.center() - from);
    const Vec3 margin(1e-4 * thing.radius());
    return hit && holds({thing.low - margin, thing.high + margin}, hit->point);
  }

  /// A good view is deep, has nothing close before it, and shows many things.
  double worth_of(const Camera& camera) {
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

  const Scene& scene_;
  Inspector& inspector_;
  const Traceable& traceable_;
  Architecture architecture_;
  Vec3 up_;
  bool in_metres_;
};

/// They keep the file's units, and so their balance with its glowing surfaces.
std::vector<Light> own_lamps(const Scene& scene) {
  std::vector<Light> lamps = staged_model(scene).lights;
  const std::vector<std::string> names = light_names({.lights = lamps});
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    lamps[i].name = placement::model_light_name(names[i], object_names(scene).front());
  }
  return lamps;
}

/// Makes the typical part of the view a middle grey, and lets windows and lamps burn out. A room is too grainy to be
/// metered by single pixels, so this takes a few large ones with many samples each.
double metered_exposure(Scene room) {
  room.render.size = {16, 9};
  room.render.samples = 128;
  room.render.denoise = false;
  std::vector<double> levels;
  const LinearImage picture = Renderer(std::move(room)).render_linear();
  for (const glm::vec3& color : picture.pixels) {
    if (const double level = (color.r + color.g + color.b) / 3; level > 0) levels.push_back(level);
  }
  if (levels.empty()) return 0;
  std::ranges::sort(levels);
  const double gain = std::min(0.25 / levels[levels.size() / 2], 0.8 / levels[levels.size() * 4 / 5]);
  return std::clamp(std::round(10 * std::log2(gain)) / 10, -64.0, 64.0);
}

}  // namespace

bool may_be_room(const Scene& scene) {
  const Model& model = staged_model(scene);
  if (model.is_bare && model.viewpoints.empty()) return false;
  const Architecture architecture(scene);
  const auto is_inside = [&](const View& view) { return holds(architecture.bounds, view.camera.position); };
  if (!architecture.is_built()) return architecture.faces_inwards() && std::ranges::any_of(scene.views, is_inside);
  return model.parts.size() >= least_furnishings || architecture.faces_inwards() || has_own_light(scene) ||
         std::ranges::any_of(scene.views, is_inside);
}

void enter_room(Scene& scene) {
  const bool is_lit = has_own_light(scene);
  // The studio already looks into a room with a wall left out, and lights it.
  const bool is_open = scene.world.floor == Floor::none;
  if (is_open && !is_lit && scene.views.empty()) return;

  Scene room = scene;
  room.world.floor = Floor::none;
  room.lights.clear();
  Inspector inspector;
  const Traceable traceable = inspector.prepare(room);
  Visitor visitor(scene, inspector, traceable);
  const auto own = std::ranges::find_if(scene.views, [&](const View& view) { return visitor.shows_room(view.camera); });
  std::optional<Camera> camera;
  if (own != scene.views.end()) {
    camera = own->camera;
  } else if (!is_open) {
    camera = visitor.best_camera();
  } else if (is_lit && visitor.shows_room(scene.camera)) {
    camera = scene.camera;
  }
  if (!camera) return;
  room.camera = *camera;

  if (is_lit) {
    room.lights = own_lamps(scene);
    room.world.sky = Color(0);
    room.world.ground.reset();
  } else {
    // The lamp stands in for the room's own, and serves where there is no window.
    const Vec3 up = up_axis(scene.world.up);
    const Vec3 overhead = camera->position + up * visitor.distance(camera->position, up).value_or(0) / 2.0;
    room.lights = {{.type = LightType::environment, .name = "daylight", .file = "outdoor"},
                   {.name = "fill", .color = {1, 0.95, 0.88}, .intensity = 0.1, .position = overhead}};
    room.world.background = Background::environment;
  }
  // What is unlit shows its own levels.
  if (room.render.transfer == Transfer::filmic) room.render.exposure = metered_exposure(room);
  scene = std::move(room);
}

}  // namespace raydial::opening
