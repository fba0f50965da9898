#include "analysis/hypothesis.hpp"

#include <fmt/format.h>

#include "scene/camera.hpp"
#include "scene/settings.hpp"

namespace raydial {
namespace {

bool has_shape(const Scene& scene, std::initializer_list<Shape> shapes) {
  return std::ranges::any_of(scene.objects,
                             [&](const Object& object) { return std::ranges::count(shapes, object.shape) > 0; });
}

bool is_positional(const Light& light) { return light.type == LightType::point || light.type == LightType::spot; }

}  // namespace

Hypothesis Hypothesis::toggled(Cause cause) const {
  Hypothesis changed = *this;
  changed.causes.flip(static_cast<std::size_t>(cause));
  for (const auto& [a, b] : {std::pair(Cause::cone_anchor, Cause::other_cone_anchor),
                             std::pair(Cause::shadows, Cause::shadow_beyond_light)}) {
    if (changed.has(a) && changed.has(b)) changed.causes.reset(static_cast<std::size_t>(cause == a ? b : a));
  }
  return changed;
}

Lattice::Lattice(Size whole, int points)
    : picture(whole),
      step(std::clamp(static_cast<int>(std::ceil(std::sqrt(static_cast<double>(whole.width) * whole.height / points))),
                      1, std::min(whole.width, whole.height))),
      size{whole.width / step, whole.height / step} {}

Studio::Studio(Engine& engine, std::shared_ptr<const PreparedScene> base, std::optional<RtSettings> rt)
    : engine_(engine), base_(std::move(base)), rt_(rt), last_(base_) {
  for (const Object& object : base_->scene->objects) {
    if (rt_ && (object.shape == Shape::cylinder || object.shape == Shape::cone)) rt_->caps = object.caps;
  }
}

bool Studio::concerns(Cause cause) const {
  const Scene& scene = base();
  switch (cause) {
    case Cause::radius: return rt_ && has_shape(scene, {Shape::sphere, Shape::cylinder, Shape::cone, Shape::disk});
    case Cause::cylinder_anchor: return rt_ && has_shape(scene, {Shape::cylinder});
    case Cause::cone_anchor:
    case Cause::other_cone_anchor: return rt_ && has_shape(scene, {Shape::cone});
    case Cause::caps: return rt_ && rt_->caps;
    case Cause::shadow_beyond_light: return scene.render.shadows && std::ranges::any_of(scene.lights, is_positional);
    case Cause::falloff: return std::ranges::any_of(scene.lights, is_positional);
    case Cause::shadows:
    case Cause::highlight: return !base_->flat.lights.lamps.empty();
    default: return true;
  }
}

RtSettings Studio::conventions(const Hypothesis& hypothesis) const {
  RtSettings rt = rt_.value_or(RtSettings());
  const auto advance = [&]<class Choice>(Choice& choice, Cause cause, int steps, int choices) {
    if (hypothesis.has(cause)) choice = static_cast<Choice>((static_cast<int>(choice) + steps) % choices);
  };
  advance(rt.size, Cause::radius, 1, 2);
  advance(rt.cylinder_anchor, Cause::cylinder_anchor, 1, 2);
  advance(rt.cone_anchor, Cause::cone_anchor, 1, 3);
  advance(rt.cone_anchor, Cause::other_cone_anchor, 2, 3);
  if (hypothesis.has(Cause::caps)) rt.caps = !rt.caps.value_or(true);
  return rt;
}

Transfer Studio::transfer(const Hypothesis& hypothesis) const {
  const Transfer own = base().render.transfer;
  return !hypothesis.has(Cause::gamma) ? own : own == Transfer::linear ? Transfer::srgb : Transfer::linear;
}

Finding Studio::falloff_finding(const Hypothesis& hypothesis) const {
  const auto& lights = base().lights;
  const bool fades = std::ranges::find_if(lights, is_positional)->falloff == Falloff::none;
  Finding finding{fades ? "your lights fade with the square of the distance" : "your lights do not fade with distance"};
  if (hypothesis.light_gain != 1) {
    finding.words += fmt::format(" from {:g} times their brightness", hypothesis.light_gain);
  }
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (!is_positional(lights[i])) continue;
    finding.settings.push_back(fmt::format("lights.{}.falloff={}", i, fades ? "square" : "none"));
    if (hypothesis.light_gain != 1) {
      finding.settings.push_back(
          fmt::format("lights.{}.intensity={:g}", i, lights[i].intensity * hypothesis.light_gain));
    }
  }
  return finding;
}

Finding Studio::highlight_finding(const Hypothesis& hypothesis) const {
  const Material& own = base().materials.at("default");
  const Material guess{.highlight = hypothesis.model};
  Finding finding{hypothesis.specular == 0
                      ? "your surfaces have no highlight"
                      : fmt::format("your surfaces have a {} highlight of strength {:g} and shininess {:g}",
                                    hypothesis.model == Highlight::phong ? "Phong" : "Blinn", hypothesis.specular,
                                    hypothesis.shininess)};
  finding.settings.push_back(fmt::format("materials.default.specular={:g}", hypothesis.specular));
  if (hypothesis.shininess != own.shininess) {
    finding.settings.push_back(fmt::format("materials.default.shininess={:g}", hypothesis.shininess));
  }
  if (hypothesis.model != own.highlight) {
    finding.settings.push_back(setting_for("materials.default", "highlight", guess));
  }
  return finding;
}

Finding Studio::finding(Cause cause, const Hypothesis& hypothesis) const {
  const Scene& scene = base();
  const RtSettings rt = conventions(hypothesis);
  switch (cause) {
    case Cause::mirrored:
      return {"your picture is mirrored",
              {scene.world.handedness == Handedness::right ? "world.handedness=left" : "world.handedness=right"}};
    case Cause::upside_down: return {"your picture is upside down", {}, "upside_down"};
    case Cause::swapped_channels: return {"your red and blue are swapped", {}, "swapped_channels"};
    case Cause::shadow_beyond_light: return {"objects behind your lights cast shadows", {}, "shadow_beyond_light"};
    case Cause::fov_axis: {
      const char* axis = scene.camera.fov_axis == FovAxis::horizontal ? "vertical" : "horizontal";
      return {fmt::format("your field of view is the {} one", axis), {fmt::format("camera.fov_axis={}", axis)}};
    }
    case Cause::radius:
      return {rt.size == SizeMeaning::radius ? "you take diameters for radii" : "you take sizes as diameters",
              {setting_for("rt", "size", rt)}};
    case Cause::cylinder_anchor:
      return {rt.cylinder_anchor == CylinderAnchor::base ? "your cylinders start at their base"
                                                         : "your cylinders are centred on their position",
              {setting_for("rt", "cylinder_anchor", rt)}};
    case Cause::cone_anchor:
    case Cause::other_cone_anchor:
      return {rt.cone_anchor == ConeAnchor::center ? "your cones are centred on their position"
              : rt.cone_anchor == ConeAnchor::base ? "your cones start at their base"
                                                   : "your cones start at their apex",
              {setting_for("rt", "cone_anchor", rt)}};
    case Cause::caps:
      return {fmt::format("your {} have {}", has_shape(scene, {Shape::cylinder}) ? "cylinders" : "cones",
                          rt.caps == true ? "caps" : "no caps"),
              {setting_for("rt", "caps", rt)}};
    case Cause::shadows:
      return {scene.render.shadows ? "your picture has no shadows" : "your picture has shadows",
              {fmt::format("render.shadows={}", !scene.render.shadows)}};
    case Cause::gamma:
      return {transfer(hypothesis) == Transfer::srgb ? "your colours are gamma-corrected"
                                                     : "your colours are not gamma-corrected",
              {setting_for("render", "transfer", RenderSettings{.transfer = transfer(hypothesis)})}};
    case Cause::falloff: return falloff_finding(hypothesis);
    case Cause::highlight: break;
  }
  return highlight_finding(hypothesis);
}

std::vector<Finding> Studio::findings(const Hypothesis& hypothesis) const {
  std::vector<Finding> all;
  for (int i = 0; i < cause_count; ++i) {
    if (hypothesis.causes[i]) all.push_back(finding(static_cast<Cause>(i), hypothesis));
  }
  return all;
}

std::shared_ptr<const PreparedScene> Studio::scene(const Hypothesis& hypothesis, RenderView view) {
  auto scene = std::make_shared<Scene>(base());
  if (rt_) reinterpret_rt(*scene, *rt_, conventions(hypothesis));
  for (const Cause cause : {Cause::fov_axis, Cause::shadows, Cause::gamma, Cause::falloff, Cause::highlight}) {
    if (!hypothesis.has(cause)) continue;
    for (const std::string& setting : finding(cause, hypothesis).settings) apply_setting(*scene, Setting(setting), {});
  }
  if (view != RenderView::shaded) scene->render.view = view;
  engine_.execute([&] { last_ = prepare(std::move(scene), last_.get()); });
  if (!hypothesis.has(Cause::shadow_beyond_light)) return last_;
  auto faulty = std::make_shared<PreparedScene>(*last_);
  for (Lamp& light : faulty->flat.lights.lamps) light.endless = true;
  return faulty;
}

Shot Studio::draw(const Hypothesis& hypothesis, const Lattice& lattice, RenderView view, Image* image, Film* film) {
  before_drawing();
  const auto prepared = scene(hypothesis, view);
  Shot shot(engine_, prepared, {prepared->scene->camera, lattice.picture, Region{0, 0, lattice.size}});
  // Point i of the lattice is pixel step * i + step / 2.
  const auto step = static_cast<float>(lattice.step);
  const float first = std::floor(step / 2) + 0.5F;
  shot.camera.center_x = (shot.camera.center_x - first) / step + 0.5F;
  shot.camera.center_y = (shot.camera.center_y - first) / step + 0.5F;
  shot.camera.step_x *= step;
  shot.camera.step_y *= step;
  sweep(engine_, shot, {.film = film, .image = image});
  return shot;
}

Image Studio::draw(const Hypothesis& hypothesis, const Lattice& lattice) {
  Image image;
  draw(hypothesis, lattice, RenderView::shaded, &image, nullptr);
  return image;
}

glm::bvec2 Studio::mirror_axes() const {
  // A .rt camera that looks straight up or down keeps +x on its right, so the other hand turns the picture over
  // instead.
  const bool turns_over = rt_ && std::abs(with_angles(base().camera, Up::y).pitch) == 90;
  return {!turns_over, turns_over};
}

Image Studio::undo_flips(const Image& picture, const Hypothesis& hypothesis, const Lattice& lattice) const {
  const bool flip_x = hypothesis.has(Cause::mirrored) && mirror_axes().x;
  const bool flip_y = hypothesis.has(Cause::upside_down) != (hypothesis.has(Cause::mirrored) && mirror_axes().y);
  const bool swap = hypothesis.has(Cause::swapped_channels);
  Image points(lattice.size);
  for (int j = 0; j < points.size.height; ++j) {
    const int y = lattice.step * j + lattice.step / 2;
    const Pixel* row = &picture.at(0, flip_y ? picture.size.height - 1 - y : y);
    for (int i = 0; i < points.size.width; ++i) {
      const int x = lattice.step * i + lattice.step / 2;
      const Pixel p = row[flip_x ? picture.size.width - 1 - x : x];
      points.at(i, j) = {swap ? p.r : p.b, p.g, swap ? p.b : p.r};
    }
  }
  return points;
}

}  // namespace raydial
