#include "compare/probing/context.hpp"

#include "scene/schema/settings.hpp"

namespace raydial::compare {

FlatCamera camera_of(const Setup& setup, const Vec2& cell) {
  const Region& crop = setup.viewpoint.crop;
  const Lens lens(setup.viewpoint, setup.scene().world);
  const glm::vec2 center = (lens.center() - Vec2(crop.x, crop.y)) / cell;
  const glm::vec2 scale = lens.scale() * cell;
  FlatCamera camera = render::flat_camera(setup.prepared(), setup.viewpoint.camera, crop.size, crop.size);
  camera.center_x = center.x - static_cast<float>(setup.viewpoint.skew) * camera.shift_y / scale.x;
  camera.shift_y /= scale.y;
  camera.center_y = center.y + camera.shift_y;
  camera.step_x *= std::abs(scale.x);
  camera.step_y *= std::abs(scale.y);
  camera.up = (camera.up - camera.right * static_cast<float>(setup.viewpoint.skew)) * glm::sign(scale.y);
  camera.right = camera.right * glm::sign(scale.x);
  return camera;
}

SearchContext::SearchContext(Engine& engine, const std::shared_ptr<const PreparedScene>& base,
                             const std::optional<io::RtSettings>& rt, std::function<void()> pause)
    : engine_(engine), pause_(std::move(pause)), is_rt_(rt), readings_{{rt.value_or(io::RtSettings()), base}} {
  constexpr std::size_t most_views = 8;
  views_.push_back({.camera = with_angles(scene().camera, scene().world.up)});
  for (std::size_t i = 0; i < scene().views.size() && views_.size() < most_views; ++i) {
    const View& view = scene().views[i];
    const Camera camera = with_angles(view.camera, scene().world.up);
    if (view.time || std::ranges::count(views_, camera, &View::camera) > 0) continue;
    views_.push_back({is_rt_ || view.name.empty() ? std::to_string(i + 1) : in_quotes(view.name), camera});
  }
}

void SearchContext::add_other_readings() {
  if (!is_rt_) return;
  const std::shared_ptr<const PreparedScene> base = readings_[0].prepared;
  for (const Object& object : scene().objects) {
    if (object.shape == Shape::cylinder || object.shape == Shape::cone) readings_[0].rt.caps = object.caps;
  }
  const io::RtSettings own = readings_[0].rt;
  const auto vary = [&]<class Choice>(Choice io::RtSettings::*setting, std::initializer_list<Choice> choices) {
    for (std::size_t i = 0, count = readings_.size(); i < count; ++i) {
      for (const Choice choice : choices) {
        if (choice == own.*setting) continue;
        pause_();
        io::RtSettings other = readings_[i].rt;
        other.*setting = choice;
        Scene changed = scene();
        io::reinterpret_rt(changed, own, other);
        readings_.push_back({other, render::prepare_on(engine_, std::move(changed), base.get())});
      }
    }
  };
  if (has_shape({Shape::sphere, Shape::cylinder, Shape::cone, Shape::disk})) {
    vary(&io::RtSettings::size, {io::SizeMeaning::diameter, io::SizeMeaning::radius});
  }
  if (has_shape({Shape::cylinder})) {
    vary(&io::RtSettings::cylinder_anchor, {io::CylinderAnchor::center, io::CylinderAnchor::base});
  }
  if (has_shape({Shape::cone})) {
    vary(&io::RtSettings::cone_anchor, {io::ConeAnchor::apex, io::ConeAnchor::base, io::ConeAnchor::center});
  }
  if (has_shape({Shape::cylinder, Shape::cone})) {
    vary(&io::RtSettings::caps, {std::optional(true), std::optional(false)});
  }
}

bool SearchContext::has_shape(std::initializer_list<Shape> shapes) const {
  return std::ranges::any_of(scene().objects,
                             [&](const Object& object) { return std::ranges::count(shapes, object.shape) > 0; });
}

void SearchContext::for_each(std::size_t count, const std::function<void(Tracer&, int)>& work) const {
  constexpr int between_pauses = 512;
  for (int first = 0; first < static_cast<int>(count); first += between_pauses) {
    pause_();
    engine_.for_each(std::min(static_cast<int>(count) - first, between_pauses), {},
                     [&](Tracer& tracer, int i) { work(tracer, first + i); });
  }
}

Reading SearchContext::changed(const Reading& reading, std::span<const std::string> settings) const {
  pause_();
  if (settings.empty()) return reading;
  Scene scene = *reading.prepared->scene;
  for (const std::string& setting : settings) apply_setting(scene, schema::Setting(setting), {});
  return {reading.rt, render::prepare_on(engine_, std::move(scene), reading.prepared.get())};
}

render::Shot SearchContext::shot(const Setup& setup, const Lattice& lattice,
                                 std::span<const std::string> settings) const {
  const auto prepared = changed(*setup.reading, settings).prepared;
  const Viewpoint& viewpoint = setup.viewpoint;
  render::Shot shot(engine_, prepared, {viewpoint.camera, viewpoint.crop.size, Region{0, 0, lattice.size}});
  shot.camera = camera_of(setup, Vec2(lattice.step));
  return shot;
}

}  // namespace raydial::compare
