#include "opening/rooms.hpp"

#include <algorithm>
#include <raydial/render.hpp>

#include "opening/visitor.hpp"
#include "placement/staging.hpp"
#include "scene/names.hpp"
#include "scene/parts.hpp"

namespace raydial::opening {
namespace {

bool has_own_light(const Scene& scene) {
  const Model& model = staged_model(scene);
  return std::ranges::any_of(model.lights, [](const Light& light) { return light.intensity > 0; }) ||
         std::ranges::any_of(model.parts, [&](const Model::Part& part) { return glows(scene, part); });
}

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
  const auto is_inside = [&](const View& view) { return architecture.bounds.holds(view.camera.position); };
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
