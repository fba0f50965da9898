#include "render/prepare.hpp"

#include <raydial/files.hpp>

#include "integrators/shadow_floor.hpp"
#include "io/assets/asset_loader.hpp"
#include "placement/changes.hpp"
#include "render/finishing.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::render {
namespace {

Pass pass_of(RenderView view) {
  switch (view) {
    case RenderView::normals: return Pass::normals;
    case RenderView::depth: return Pass::depth;
    case RenderView::albedo: return Pass::albedo;
    case RenderView::shadows: return Pass::shadows;
    default: return Pass::light;
  }
}

Method method_of(const RenderSettings& render, const Geometry& geometry) {
  Method method{.bounces = render.bounces,
                .shadows = render.shadows,
                .indirect_only = render.view == RenderView::indirect,
                .glass_blocks_lamps = render.indirect == Indirect::photons};
  if (pass_of(render.view) != Pass::light) return method;
  // The views of single terms show no light that has bounced.
  const bool whole = render.view == RenderView::shaded || method.indirect_only;
  method.sky_light = SkyLight::traced;
  switch (render.indirect) {
    case Indirect::none: method.sky_light = SkyLight::unblocked; break;
    case Indirect::occlusion:
      method.sky_light = SkyLight::occluded;
      method.occlusion_distance = static_cast<float>(render.occlusion_distance.value_or(geometry.subject.radius()));
      break;
    case Indirect::radiosity:
      if (!whole && render.view != RenderView::ambient) break;
      method.integrator = Integrator::radiosity;
      method.sky_light = SkyLight::unblocked;
      break;
    case Indirect::photons:
      if (whole) method.integrator = Integrator::photons;
      break;
    case Indirect::path:
      if (whole && render.bounces > 0) method.integrator = Integrator::path;
  }
  return method;
}

/// A daylight is seen too, unless the world has been given a background of its own.
Background background_of(const Scene& scene) {
  const World& world = scene.world;
  const bool is_unset = world.background == Background::gradient && world.sky == Color(0) && !world.ground;
  const bool has_daylight = std::ranges::count(scene.lights, LightType::daylight, &Light::type) > 0;
  return is_unset && has_daylight ? Background::environment : world.background;
}

void flatten(PreparedScene& prepared, const PreparedScene* previous) {
  const Scene& scene = *prepared.scene;
  const Geometry& geometry = *prepared.geometry;
  FlatScene& flat = prepared.flat;
  flat.geometry = &geometry.flat;
  flat.pass = pass_of(scene.render.view);
  flat.wireframe = scene.render.wireframe;
  flat.method = method_of(scene.render, geometry);
  flat.lights = place_lights(scene, geometry, scene.camera, previous != nullptr ? &previous->flat.lights : nullptr);
  flat.backdrop = {Gradient::between(scene.world.ground.value_or(scene.world.sky), scene.world.sky),
                   lies_on_white(scene) ? Background::transparent : background_of(scene)};

  const auto materials = std::make_shared<Materials>(scene, geometry);
  if (materials->has_emission && flat.method.integrator != Integrator::whitted) {
    const EmissiveSurfaces emissive(scene, geometry, *materials, prepared.region(), false, faint_glow(flat.lights));
    prepared.emitters =
        std::make_shared<const std::vector<Emitter>>(draw_emitters(emissive, geometry.flat, *materials));
    flat.emitters = *prepared.emitters;
  }
  prepared.materials = materials;
  flat.materials = materials.get();
  const bool is_fast = flat.method.integrator == Integrator::path && scene.render.estimator == Estimator::fast;
  flat.method.caustics = is_fast ? Caustics::sharpening : Caustics::sharp;
  // With few bounces a path is short anyway. One that branches at Phong's mirrors has no single way to learn from.
  constexpr int fewest_bounces_to_learn = 4;
  flat.method.learns = is_fast && scene.render.bounces >= fewest_bounces_to_learn && !materials->has_phong_mirrors;

  if (scene.world.floor == Floor::none) return;
  const bool known = previous != nullptr && previous->floor && previous->geometry == prepared.geometry;
  prepared.floor = known ? previous->floor : std::make_shared<ShadowFloor>(scene, geometry);
  if (!geometry.poses.empty()) {
    prepared.draft_floor =
        known ? previous->draft_floor : std::make_shared<ShadowFloor>(scene, geometry, ShadowFloor::Quality::draft);
  }
  lay_floor(scene.world, geometry, *prepared.floor, flat);
}

}  // namespace

std::shared_ptr<const PreparedScene> prepare(std::shared_ptr<const Scene> scene, const PreparedScene* previous) {
  const Scene* before = previous != nullptr ? previous->scene.get() : nullptr;
  schema::validate(*scene, before);
  if (io::lacks_assets(*scene)) {
    auto completed = std::make_shared<Scene>(*scene);
    if (before != nullptr) io::borrow_assets(*completed, *before);
    io::add_assets(*completed);
    io::drop_unused_assets(*completed);
    scene = std::move(completed);
  }
  auto prepared = std::make_shared<PreparedScene>();
  prepared->scene = scene;
  if (before != nullptr && placement::effect_on_surfaces(*before, *scene) < schema::Effect::geometry) {
    prepared->geometry = previous->geometry;
  } else {
    prepared->geometry =
        std::make_shared<Geometry>(build_geometry(*scene, before != nullptr ? previous->geometry.get() : nullptr));
  }
  flatten(*prepared, previous);
  return prepared;
}

std::shared_ptr<const PreparedScene> prepare_on(Engine& engine, Scene scene, const PreparedScene* previous) {
  std::shared_ptr<const PreparedScene> prepared;
  engine.execute([&] { prepared = prepare(std::make_shared<const Scene>(std::move(scene)), previous); });
  return prepared;
}

}  // namespace raydial::render
