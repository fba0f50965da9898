#include "materials/materials.hpp"

#include <map>
#include <tuple>

#include "materials/decals.hpp"
#include "scene/parts.hpp"
#include "scene/schema/property.hpp"

namespace raydial::inline materials {
namespace {

float narrow(double value) { return static_cast<float>(value); }

ShownTerms shown_in(RenderView view) {
  const bool whole = view == RenderView::shaded || view == RenderView::indirect;
  const auto shows = [&](RenderView own) { return whole || view == own ? 1.0F : 0.0F; };
  return {shows(RenderView::ambient), shows(RenderView::diffuse), shows(RenderView::specular), whole ? 1.0F : 0.0F};
}

PhongCoefficients phong_coefficients(const Material& material, const ShownTerms& shown) {
  const double matte = (1 - material.reflection) * (1 - material.transmission);
  return {.ambient = shown.ambient * narrow(material.ambient * matte),
          .diffuse = shown.diffuse * narrow(material.diffuse * matte),
          .specular = shown.specular * narrow(material.specular),
          .shininess = narrow(material.shininess),
          .blinn = material.highlight == Highlight::blinn ? 1.0F : 0.0F,
          .mirror = narrow(material.reflection),
          .glass = narrow((1 - material.reflection) * material.transmission),
          .ior = narrow(material.ior)};
}

FlatPattern flat_pattern(const Pattern& pattern, const Scene& scene, const Geometry& geometry, int object) {
  const Mat4& to_world = geometry.placements[object].to_world;
  const Mat3 axes = Mat3(to_world) * from_y_up(scene.world.up) * pattern.size;
  return {pattern.type, to_float3(pattern.color), to_float3(Vec3(to_world[3]) - geometry.origin),
          columns_of(glm::transpose(glm::inverse(axes)))};
}

/// A material, its model, and whether the mesh's points have alphas.
using Use = std::tuple<const Material*, MaterialModel, bool>;

Use use_of(const Scene& scene, const Geometry& geometry, std::size_t primitive) {
  const Source source = geometry.sources[primitive];
  const Object& object = scene.objects[source.object];
  const FlatMesh* mesh = geometry.flat.primitives[primitive].mesh;
  const bool has_alphas = mesh != nullptr && !mesh->source->alphas.empty();
  const Model* model = model_of(scene, object);
  if (model == nullptr) return {&material_of(scene, object), material_of(scene, object).model, has_alphas};
  const std::string& name = material_name(object, model->parts[source.part]);
  const Material& material = part_material(scene, object, model->parts[source.part]);
  const bool is_own = model->materials.contains(name) && &model->materials.at(name) == &material;
  return {&material, is_own ? object.shading.value_or(material.model) : material.model, has_alphas};
}

void add_material(const Scene& scene, const Use& use, Materials& materials) {
  const auto& [material, model, has_alphas] = use;
  FlatMaterial& flat = materials.all.emplace_back(FlatMaterial{material, model});
  const FlatMaps maps(scene, *material);
  if (maps.has_pictures || material->checker || material->pattern || material->anisotropy_strength > 0) {
    flat.maps = &materials.maps.emplace_back(maps);
  }
  const image::Texture* texture = maps[&Material::texture].texture;
  if (has_alphas || material->opacity < 1 || (texture != nullptr && texture->has_alpha)) flat.alpha = material->alpha;

  const bool is_pbr = model == MaterialModel::pbr;
  const PhongCoefficients& phong =
      materials.phong.emplace_back(is_pbr ? PhongCoefficients() : phong_coefficients(*material, materials.shown));
  materials.has_pbr |= is_pbr;
  materials.has_highlights |= phong.specular > 0;
  materials.has_emission |=
      materials.shown.others > 0 && (material->emission != Color(0) || (is_pbr && material->unlit));
  materials.has_phong_mirrors |= materials.shown.others > 0 && phong.mirror + phong.glass > 0;
  materials.has_phong_glass |= phong.glass > 0;
  materials.has_bump_shadows |= maps.bump_shadows;
}

}  // namespace

FlatMaps::FlatMaps(const Scene& scene, const Material& material)
    : checker(flat_map(nullptr, {}, material.texture_scale)), source_(&material) {
  for (const MapSlot& slot : map_slots) {
    const image::Texture* texture = find_texture(scene, material, slot);
    if (texture == nullptr) continue;
    const Mapping mapping = schema::mapping_of(material, slot.key);
    maps_[index_of(slot.file)] = {flat_map(texture, mapping, material.texture_scale), &slot};
    uses_second_uvs |= mapping.uv_set > 0;
    has_pictures = true;
  }
  bump_shadows = material.bump_shadows && has(&Material::bump_map) && material.bump_height > 0;
}

Materials::Materials(const Scene& scene, const Geometry& geometry) : shown(shown_in(scene.render.view)) {
  std::map<Use, std::int32_t> known;
  appearances.reserve(geometry.sources.size());
  for (std::size_t primitive = 0; primitive < geometry.sources.size(); ++primitive) {
    const auto [entry, is_new] = known.try_emplace(use_of(scene, geometry, primitive), all.size());
    if (is_new) add_material(scene, entry->first, *this);
    const FlatMaterial& flat = all[entry->second];
    const Material& material = *flat.source;
    const Color& tint = scene.objects[geometry.sources[primitive].object].color;
    appearances.push_back(
        {to_float3(material.color) * to_float3(tint), to_float3(material.emission) * shown.others, entry->second});
    const bool is_glass = flat.model == MaterialModel::pbr ? material.transmission > 0 : phong[entry->second].glass > 0;
    opacities.push_back(flat.alpha != Alpha::opaque ? opacity::holes : is_glass ? opacity::glass : opacity::opaque);
    single_sided.push_back(material.sides == Sides::front ? 1 : 0);
    has_single_sided_shapes |= material.sides == Sides::front && geometry.flat.primitives[primitive].mesh == nullptr;
    if (!material.pattern) continue;
    patterns.resize(primitive);
    patterns.push_back(flat_pattern(*material.pattern, scene, geometry, geometry.sources[primitive].object));
  }
  glass = GlassLayout(scene, geometry, *this);
  for (std::size_t primitive = 0; primitive < opacities.size(); ++primitive) {
    std::uint8_t& kind = opacities[primitive];
    if (kind == opacity::glass && glass.has_panes() && glass.panes[primitive] != pane::none) kind = opacity::pane;
    all_opacities |= kind;
  }
  decals = find_decals(geometry, *this);
}

bool is_shiny(const FlatMaterial& material) {
  const Material& own = *material.source;
  return own.transmission + (material.model == MaterialModel::pbr ? own.metallic : own.reflection) > 0;
}

}  // namespace raydial::inline materials
