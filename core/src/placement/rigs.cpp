#include "placement/rigs.hpp"

#include <raydial/error.hpp>

#include "base/rounding.hpp"
#include "base/text.hpp"
#include "scene/light_axes.hpp"

namespace raydial::placement {
namespace {

constexpr int rig_digits = 4;

/// Where a soft box stands. Angles are from the camera's side of the subject, and lengths in radii of the subject.
struct BoxPlan {
  const char* name;
  double to_the_right;
  double above;
  double distance;
  Vec2 size;
  double strength;  ///< About what a white surface of the subject that faces it shows.
  Color color{1};
  AreaShape shape = AreaShape::rectangle;
};

constexpr BoxPlan key_box{"key", -45, 40, 4, {3.5, 3.5}, 0.7};

class RigBuilder {
 public:
  RigBuilder(const Bounds& subject, const Camera& camera, Up up)
      : subject_(subject), yaw_(with_angles(camera, up).yaw), up_(up) {}

  [[nodiscard]] Light box(const BoxPlan& plan) const {
    const double radius = subject_.radius();
    const Vec3 direction = towards_subject(plan.to_the_right, plan.above);
    const double area = plan.size.x * plan.size.y * (plan.shape == AreaShape::disk ? glm::quarter_pi<double>() : 1);
    const double share_of_view = area / (area + glm::pi<double>() * plan.distance * plan.distance);
    return {.type = LightType::area,
            .name = plan.name,
            .color = plan.color,
            .intensity = rounded_to_digits(plan.strength / share_of_view, 2),
            .position = rounded_like(subject_.center() - direction * (plan.distance * radius), radius, rig_digits),
            .direction = rounded_like(direction, 1, rig_digits),
            .size = rounded_like(plan.size * radius, radius, rig_digits - 1),
            .shape = plan.shape};
  }

  /// North is turned so that the sun stands there.
  [[nodiscard]] Light daylight(double time, double sun_to_the_right) const {
    Light light{.type = LightType::daylight, .name = "daylight", .time = time};
    light.north = std::round(std::remainder(yaw_ + 180 + sun_to_the_right - sun_place(light).bearing, 360));
    return light;
  }

 private:
  [[nodiscard]] Vec3 towards_subject(double to_the_right, double above) const {
    return rotation_matrix(EulerAngles{yaw_ + to_the_right, -above}, up_) * forward_axis(up_);
  }

  Bounds subject_;
  double yaw_;
  Up up_;
};

/// The room around the lights, so that a metal has something to mirror.
Light studio_room(double intensity) {
  return {
      .type = LightType::environment, .name = "studio", .intensity = intensity, .file = "studio", .with_camera = true};
}

Light even_fill(double intensity) {
  return {.type = LightType::hemisphere, .name = "room", .intensity = intensity, .ground_color = Color(0.8)};
}

struct RigRecipe {
  LightingRig rig;
  std::vector<Light> (*lights)(const RigBuilder&);
};

// clang-format off
const std::array<RigRecipe, 8> rig_recipes{{
  {{"studio", "Studio", "The all-round light that a model opens in. It turns with the camera."},
   [](const RigBuilder& /*at*/) { return std::vector{studio_room(1)}; }},
  {{"soft", "Two soft", "Two large soft boxes, as for a catalogue."},
   [](const RigBuilder& at) {
     return std::vector{at.box({"key", -50, 42, 4.5, {4, 4}, 0.72}), at.box({"fill", 60, 30, 4.5, {4, 4}, 0.26}), even_fill(0.36)};
   }},
  {{"three-point", "Three point", "A warm key, a cool fill and a rim light from behind."},
   [](const RigBuilder& at) {
     return std::vector{at.box({"key", -42, 35, 4, {2.2, 2.2}, 0.85, {1, 0.94, 0.86}}),
                        at.box({"fill", 55, 15, 4, {3, 3}, 0.2, {0.85, 0.92, 1}}),
                        at.box({"rim", 145, 50, 3.5, {2.5, 1}, 0.45}), even_fill(0.12)};
   }},
  {{"overhead", "Overhead", "One wide box above, as for a car: long highlights, and a shadow right below."},
   [](const RigBuilder& at) {
     return std::vector{at.box({"overhead", 0, 85, 3, {5, 3}, 0.8}), at.box({"front", 0, 12, 5, {5, 1.2}, 0.15}), even_fill(0.2)};
   }},
  {{"strips", "Strips", "Two tall strips from behind, which draw the outline of glass, metal and dark things."},
   [](const RigBuilder& at) {
     return std::vector{at.box({"left", -115, 32, 3.8, {0.9, 3.2}, 0.75}), at.box({"right", 115, 32, 3.8, {0.9, 3.2}, 0.75}),
                        at.box({"front", -15, 45, 4, {3, 3}, 0.25}), even_fill(0.08)};
   }},
  {{"dramatic", "Dramatic", "One small round light from the side, and deep shadows."},
   [](const RigBuilder& at) {
     return std::vector{at.box({"key", -70, 42, 3.2, {1, 1}, 1.15, {1, 0.92, 0.8}, AreaShape::disk}),
                        at.box({"rim", 120, 35, 3.5, {0.6, 2.5}, 0.18, {0.6, 0.75, 1}}), even_fill(0.03)};
   }},
  {{"daylight", "Daylight", "The sun and sky of a summer afternoon. Drag its time through the day."},
   [](const RigBuilder& at) { return std::vector{at.daylight(15, -55)}; }},
  {{"evening", "Evening", "A low, golden sun."},
   [](const RigBuilder& at) {
     Light light = at.daylight(18.5, -65);
     light.intensity = 2.2;
     return std::vector{light};
   }},
}};
// clang-format on

}  // namespace

std::span<const LightingRig> lighting_rigs() {
  static const std::vector<LightingRig> all = [] {
    std::vector<LightingRig> rigs;
    for (const RigRecipe& recipe : rig_recipes) rigs.push_back(recipe.rig);
    return rigs;
  }();
  return all;
}

void set_rig(Scene& scene, std::string_view name, const Bounds& subject, const Camera& camera) {
  std::vector<std::string_view> names;
  for (const RigRecipe& recipe : rig_recipes) {
    names.push_back(recipe.rig.name);
    if (recipe.rig.name != name) continue;
    scene.lights = recipe.lights(RigBuilder(subject, camera, scene.world.up));
    if (scene.lights.front().type == LightType::daylight) suit_to_daylight(scene);
    return;
  }
  throw UsageError("there is no rig called " + in_quotes(name), {}, 0, suggest(name, names));
}

void suit_to_daylight(Scene& scene) {
  if (scene.world.floor != Floor::none) return;
  if (scene.world.background == Background::gradient) scene.world.background = Background::environment;
  let_exposure_follow(scene);
}

void let_exposure_follow(Scene& scene) {
  if (scene.render.indirect == Indirect::none || scene.render.auto_exposure) return;
  scene.render.auto_exposure = true;
  scene.render.exposure = 0;
}

Light soft_light(const Bounds& subject, const Camera& camera, Up up) {
  Light light = RigBuilder(subject, camera, up).box(key_box);
  light.name.clear();
  return light;
}

Light with_highlight_at(Light lamp, const SeenPoint& seen, const Bounds& subject, const Camera& camera, Up up) {
  const Vec3 outwards = glm::reflect(unit_vector(seen.sight), unit_vector(seen.normal));
  // A lamp that turns with the camera is described as it stands before that turn.
  const Mat3 back = lamp.with_camera ? rotation_matrix(EulerAngles{-with_angles(camera, up).yaw}, up) : Mat3(1);
  if (lamp.type != LightType::point) lamp.direction = rounded_like(back * -outwards, 1, rig_digits + 1);
  if (lamp.type == LightType::directional) return lamp;
  const Vec3 offset = seen.point - subject.center();
  const double orbit = glm::distance(lamp.position, subject.center());
  const double along = glm::dot(offset, outwards);
  const double to_orbit = std::sqrt(std::max(along * along + orbit * orbit - glm::dot(offset, offset), 0.0)) - along;
  const double distance = std::max(to_orbit, subject.radius() / 4);
  lamp.position = rounded_like(subject.center() + back * (offset + outwards * distance), distance, rig_digits + 1);
  return lamp;
}

}  // namespace raydial::placement
