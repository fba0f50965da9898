#include "trace/prepared_scene.hpp"

#include <raydial/files.hpp>

#include "indirect/emitters.hpp"
#include "io/asset_loader.hpp"
#include "scene/changes.hpp"
#include "scene/validate.hpp"
#include "trace/convert.hpp"

namespace raydial {
namespace {

float narrow(double value) { return static_cast<float>(value); }

Gradient gradient(const Color& below, const Color& above) {
  return {to_float3((above + below) / 2.0), to_float3((above - below) / 2.0)};
}

Pass pass_of(RenderView view) {
  switch (view) {
    case RenderView::normals: return Pass::normals;
    case RenderView::depth: return Pass::depth;
    case RenderView::albedo: return Pass::albedo;
    case RenderView::shadows: return Pass::shadows;
    default: return Pass::light;
  }
}

FlatMap flat_map(const Scene& scene, const std::string& file, Encoding encoding) {
  const Texture* texture = find_texture(scene, file, encoding);
  if (texture == nullptr) return {};
  return {texture->texels.data(), texture->level_start.data(), texture->size.width, texture->size.height,
          texture->levels};
}

std::optional<FlatMaps> flat_maps(const Scene& scene, const Material& material) {
  FlatMaps maps{.texture = flat_map(scene, material.texture, Encoding::srgb),
                .emission = flat_map(scene, material.emission_map, Encoding::srgb),
                .normal = flat_map(scene, material.normal_map, Encoding::data),
                .bump = flat_map(scene, material.bump_map, Encoding::data),
                .scale_u = narrow(material.texture_scale.x),
                .scale_v = narrow(material.texture_scale.y),
                .bump_height = narrow(material.bump_height)};
  maps.bump_shadows = material.bump_shadows && maps.bump.texels != nullptr && material.bump_height > 0;
  if (maps.texture.texels != nullptr && find_texture(scene, material.texture, Encoding::srgb)->has_alpha) {
    maps.alpha_cutoff = material.alpha == Alpha::cutout ? narrow(material.alpha_cutoff) : 0;
    maps.alpha_blends = material.alpha == Alpha::blend;
  }
  if (material.checker) {
    maps.checker_size = narrow(material.checker->size);
    maps.checker_color = to_float3(material.checker->color);
  }
  const bool any =
      material.checker || maps.texture.texels != nullptr || maps.emission.texels != nullptr || maps.bends_normals();
  return any ? std::optional(maps) : std::nullopt;
}

/// Adds a material to the scene, and returns the look of a white object that wears it.
Look add_material(const Scene& scene, const Material& material, FlatScene& flat) {
  const RenderView view = scene.render.view;
  const bool whole = view == RenderView::shaded || view == RenderView::indirect;
  const auto term = [&](RenderView own, double value) { return whole || view == own ? narrow(value) : 0.0F; };
  const double glass = (1 - material.reflection) * material.transmission;
  const double matte = (1 - material.reflection) * (1 - material.transmission);
  Look look{.color = to_float3(material.color),
            .emission = to_float3(whole ? material.emission : Color(0)),
            .material = static_cast<std::int32_t>(flat.materials.size()),
            .see_through = glass > 0};
  flat.materials.push_back({.ambient = term(RenderView::ambient, material.ambient * matte),
                            .diffuse = term(RenderView::diffuse, material.diffuse * matte),
                            .specular = term(RenderView::specular, material.specular),
                            .shininess = narrow(material.shininess),
                            .blinn = material.highlight == Highlight::blinn ? 1.0F : 0.0F,
                            .mirror = narrow(material.reflection),
                            .glass = narrow(glass),
                            .ior = narrow(material.ior)});
  if (const auto maps = flat_maps(scene, material)) {
    look.maps = static_cast<std::int32_t>(flat.maps.size());
    look.see_through |= maps->has_holes();
    flat.maps.push_back(*maps);
    flat.has_holes |= maps->has_holes();
    flat.has_bump_shadows |= maps->bump_shadows;
  }
  flat.has_highlights |= flat.materials.back().specular > 0;
  flat.has_emission |= largest(look.emission) > 0;
  flat.has_mirrors |= whole && matte < 1;
  flat.has_see_through |= look.see_through;
  return look;
}

void add_looks(PreparedScene& prepared) {
  const auto& sources = prepared.geometry->sources;
  std::unordered_map<const Material*, Look> known;
  prepared.flat.looks.reserve(sources.size());
  for (int primitive = 0; primitive < std::ssize(sources); ++primitive) {
    const Material& material = prepared.material(primitive);
    const auto [entry, is_new] = known.try_emplace(&material);
    if (is_new) entry->second = add_material(*prepared.scene, material, prepared.flat);
    Look& look = prepared.flat.looks.emplace_back(entry->second);
    look.color = look.color * to_float3(prepared.scene->objects[sources[primitive].object].color);
  }
}

void add_lights(PreparedScene& prepared) {
  const auto& lights = prepared.scene->lights;
  Color below(0);
  Color above(0);
  for (int index = 0; index < std::ssize(lights); ++index) {
    const Light& light = lights[index];
    if (light.type == LightType::ambient || light.type == LightType::hemisphere) {
      above += light.intensity * light.color;
      below += light.intensity * (light.type == LightType::ambient ? light.color : light.ground_color);
      continue;
    }
    const bool aimed = light.type != LightType::point;
    const double cos_outer = std::cos(glm::radians(light.outer_angle));
    const double cos_inner = std::cos(glm::radians(light.inner_angle));
    prepared.light_sources.push_back(index);
    prepared.flat.lights.push_back(
        {.color = to_float3(light.intensity * light.color),
         .position = to_float3(light.position - prepared.geometry->origin),
         .direction = aimed ? to_float3(unit_vector(light.direction)) : Float3(),
         .radius = narrow(light.radius),
         .cos_outer = narrow(cos_outer),
         .cone_sharpness = narrow(1 / std::max(cos_inner - cos_outer, 1e-9)),
         .directional = light.type == LightType::directional,
         .spot = light.type == LightType::spot,
         .falls_off = light.type != LightType::directional && light.falloff == Falloff::square});
  }
  prepared.flat.ambient = gradient(below, above);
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
    flat.occlusion_distance = narrow(render.occlusion_distance.value_or(prepared.geometry->subject.radius()));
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

const Material& PreparedScene::material(int primitive) const {
  const Source source = geometry->sources[primitive];
  const Object& object = scene->objects[source.object];
  if (source.part < 0) return material_of(*scene, object);
  return material_of(*scene, object, model_of(*scene, object)->parts[source.part].material);
}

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
  prepared->flat.geometry = &prepared->geometry->flat;
  prepared->flat.up = to_float3(up_axis(scene->world.up));
  prepared->flat.background = gradient(scene->world.ground.value_or(scene->world.sky), scene->world.sky);
  add_looks(*prepared);
  add_lights(*prepared);
  choose_method(*prepared);
  return prepared;
}

}  // namespace raydial
