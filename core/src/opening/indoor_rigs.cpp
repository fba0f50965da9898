#include "opening/indoor_rigs.hpp"

#include <algorithm>
#include <raydial/inspect.hpp>

#include "base/rounding.hpp"
#include "placement/enclosure.hpp"
#include "placement/rigs.hpp"
#include "scene/light_axes.hpp"

namespace raydial::opening {
namespace {

/// Spares other scenes the rays. Walls that are planes or backdrops lie outside the subject, but a model's do not.
bool may_be_indoors(const Scene& scene, const Bounds& subject) {
  const auto is_model = [](const Object& object) {
    return object.shape == Shape::model || object.shape == Shape::mesh;
  };
  return subject.holds(scene.camera.position) || std::ranges::count_if(scene.objects, std::not_fn(is_model)) > 1;
}

/// The open space ahead of the camera, which stands in for a subject.
Bounds space_ahead(const Scene& scene, const placement::Probe& probe, double furthest) {
  const Ray sight = Projector(scene.camera, scene.world, {2, 2}).ray({1, 1});
  const double depth = std::min(probe(sight), furthest);
  const Vec3 middle = sight.origin + sight.direction * (depth / 2);
  return {middle - depth / 8, middle + depth / 8};
}

/// Shrinks a soft box towards `middle` until it is clear of the walls, so that it looks the same from there.
void pull_in(Light& box, const Vec3& middle, const placement::Probe& probe, Up up) {
  constexpr double clearance = 0.9;
  constexpr double least_scale = 0.1;  // Nearer than this, it is furniture that is in the way.
  constexpr int digits = 4;
  const Mat3 axes = area_axes(box, up);
  double scale = 1;
  for (int i = 0; i < 9; ++i) {
    const Vec2 on_box = Vec2(glm::ivec2(i % 3, i / 3) - 1) * box.size / 2.0;
    const Vec3 reach = box.position + axes * Vec3(on_box, 0) - middle;
    const double room = clearance * probe({middle, unit_vector(reach)}) / glm::length(reach);
    if (room > least_scale) scale = std::min(scale, room);
  }
  const Vec3 offset = (box.position - middle) * scale;
  box.position = rounded_like(middle + offset, glm::length(offset), digits);
  box.size = rounded_like(box.size * scale, glm::length(offset), digits - 1);
}

/// Draws thumbnails of a room under nothing but a sun.
class SunMeter {
 public:
  explicit SunMeter(Scene room) : room_(for_thumbnails(std::move(room))), renderer_(room_) {}

  /// What comes in behind the camera lights the view too, but makes less of a picture.
  double sunlight(const SunPlace& sun) {
    room_.lights = {{.type = LightType::directional, .direction = -sun.direction(room_.world.up)}};
    Scene behind = room_;
    behind.camera = {.position = room_.camera.position, .yaw = room_.camera.yaw + 180, .pitch = -30, .fov = 110};
    return lit_share(room_) + lit_share(std::move(behind)) / 4;
  }

 private:
  static Scene for_thumbnails(Scene room) {
    constexpr int width = 64;
    const int height = std::clamp(width * room.render.size.height / room.render.size.width, 1, width);
    room.render = {.size = {width, height}, .samples = 1, .time = room.render.time};
    room.camera = with_angles(room.camera, room.world.up);
    room.world.background = Background::gradient;
    room.lights.clear();
    return room;
  }

  double lit_share(Scene scene) {
    renderer_.set_scene(std::move(scene));
    const LinearImage picture = renderer_.render_linear();
    double sum = 0;
    for (const glm::vec3& color : picture.pixels) sum += std::min((color.r + color.g + color.b) / 3, 1.0F);
    return sum / static_cast<double>(picture.pixels.size());
  }

  Scene room_;
  Renderer renderer_;
};

/// The north at which the most sun comes in. It stays as it is if none does.
double sunniest_north(const Scene& room, Light daylight) {
  constexpr int step = 15;
  // A near tie goes to the first, so that the machines of a farm agree although they round differently.
  constexpr double clear_lead = 1.02;
  SunMeter meter(room);
  const double dark = meter.sunlight({.elevation = -90});
  double best = daylight.north;
  double most = 1e-4;
  for (int turn = 0; turn < 360; turn += step) {
    if (const double light = meter.sunlight(sun_place(daylight)) - dark; light > clear_lead * most) {
      best = daylight.north;
      most = light;
    }
    daylight.north = std::remainder(daylight.north + step, 360);
  }
  return best;
}

}  // namespace

bool set_rig_indoors(Scene& scene, std::string_view name, const Bounds& subject) {
  if (!may_be_indoors(scene, subject)) return false;
  Inspector inspector;
  const Traceable traceable = inspector.prepare(scene);
  const placement::Probe probe = [&](const Ray& ray) {
    const auto hit = inspector.pick(traceable, ray.origin, ray.direction);
    return hit ? glm::distance(ray.origin, hit->point) : std::numeric_limits<double>::infinity();
  };
  if (!placement::is_enclosed(probe, scene.camera.position, scene.world.up)) return false;

  const Bounds ahead =
      space_ahead(scene, probe, glm::distance(scene.camera.position, subject.center()) + subject.radius());
  placement::set_rig(scene, name, ahead, scene.camera);
  placement::let_exposure_follow(scene);
  for (Light& light : scene.lights) {
    if (light.type == LightType::area) pull_in(light, ahead.center(), probe, scene.world.up);
    if (light.type == LightType::daylight) light.north = sunniest_north(scene, light);
  }
  return true;
}

}  // namespace raydial::opening
