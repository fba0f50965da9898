#include "render/prepare.hpp"

#include <raydial/files.hpp>

#include "indirect/emitters.hpp"
#include "io/asset_loader.hpp"
#include "scene/changes.hpp"
#include "scene/validate.hpp"

namespace raydial {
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

void choose_method(PreparedScene& prepared) {
  const RenderSettings& render = prepared.scene->render;
  FlatScene& flat = prepared.flat;
  flat.pass = pass_of(render.view);
  flat.shadows = render.shadows;
  flat.bounces = render.bounces;
  flat.indirect_only = render.view == RenderView::indirect;
  flat.glass_blocks_light = render.indirect == Indirect::photons;
  if (render.indirect == Indirect::none || flat.pass != Pass::light) return;
  if (render.indirect == Indirect::occlusion) {
    flat.sky_light = SkyLight::occluded;
    flat.occlusion_distance =
        static_cast<float>(render.occlusion_distance.value_or(prepared.geometry->subject.radius()));
    return;
  }
  flat.sky_light = render.indirect == Indirect::radiosity && render.view == RenderView::ambient ? SkyLight::cached
                                                                                                : SkyLight::traced;
  if (render.view != RenderView::shaded && !flat.indirect_only) return;
  if (flat.has_emission) add_emitters(prepared);
  flat.diffuse_bounces = render.bounces;
  if (render.indirect == Indirect::photons) {
    flat.emitters_only = true;
    flat.diffuse_bounces = flat.has_emission ? render.bounces : 0;
  } else if (render.indirect == Indirect::radiosity) {
    flat.sky_light = SkyLight::cached;
    flat.diffuse_bounces = 0;
  }
}

}  // namespace

std::shared_ptr<const PreparedScene> prepare(std::shared_ptr<const Scene> scene, const PreparedScene* previous) {
  const Scene* before = previous != nullptr ? previous->scene.get() : nullptr;
  validate(*scene, before);
  if (lacks_assets(*scene)) {
    auto completed = std::make_shared<Scene>(*scene);
    if (!completed->assets && before != nullptr) completed->assets = before->assets;
    load_assets(*completed);
    scene = std::move(completed);
  }
  auto prepared = std::make_shared<PreparedScene>();
  prepared->scene = scene;
  if (before != nullptr && effect_on_surfaces(*before, *scene) < Effect::geometry) {
    prepared->geometry = previous->geometry;
  } else {
    prepared->geometry =
        std::make_shared<Geometry>(build_geometry(*scene, before != nullptr ? previous->geometry.get() : nullptr));
  }
  prepared->flatten();
  choose_method(*prepared);
  return prepared;
}

std::shared_ptr<const PreparedScene> prepare_on(Engine& engine, Scene scene, const PreparedScene* previous) {
  std::shared_ptr<const PreparedScene> prepared;
  engine.execute([&] { prepared = prepare(std::make_shared<const Scene>(std::move(scene)), previous); });
  return prepared;
}

}  // namespace raydial
