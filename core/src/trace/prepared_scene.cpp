#include "trace/prepared_scene.hpp"

#include <unordered_map>

#include "scene/assets.hpp"
#include "trace/convert.hpp"

namespace raydial {
namespace {

float narrow(double value) { return static_cast<float>(value); }

Gradient gradient(const Color& below, const Color& above) {
  return {to_float3((above + below) / 2.0), to_float3((above - below) / 2.0)};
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

}  // namespace

const Material& PreparedScene::material(int primitive) const {
  const Source source = geometry->sources[primitive];
  const Object& object = scene->objects[source.object];
  if (source.part < 0) return material_of(*scene, object);
  return material_of(*scene, object, model_of(*scene, object)->parts[source.part].material);
}

void PreparedScene::flatten() {
  flat.geometry = &geometry->flat;
  flat.up = to_float3(up_axis(scene->world.up));
  flat.background = gradient(scene->world.ground.value_or(scene->world.sky), scene->world.sky);
  add_looks(*this);
  add_lights(*this);
}

}  // namespace raydial
