#include "materials/materials.hpp"

#include <map>
#include <tuple>

#include "materials/decals.hpp"
#include "materials/own_spaces.hpp"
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

PhongCoefficients phong_coefficients(const Material& material, MaterialModel model, const ShownTerms& shown) {
  if (model != MaterialModel::phong) return {.mirror = model == MaterialModel::fuzzed_mirror ? 1.0F : 0.0F};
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

/// A material, its model, whether the mesh's points have alphas, and its density.
using Use = std::tuple<const Material*, MaterialModel, bool, float>;

Use use_of(const Scene& scene, const Geometry& geometry, std::size_t primitive) {
  const Source source = geometry.sources[primitive];
  const Object& object = scene.objects[source.object];
  const FlatMesh* mesh = geometry.flat.primitives[primitive].mesh;
  const bool has_alphas = mesh != nullptr && !mesh->source->alphas.empty();
  const Model* model = model_of(scene, object);
  const auto use = [&](const Material& worn, MaterialModel shading) {
    return Use(&worn, shading, has_alphas, density_of(worn, geometry.flat.primitives[primitive]));
  };
  if (model == nullptr) return use(material_of(scene, object), material_of(scene, object).model);
  const std::string& name = material_name(object, model->parts[source.part]);
  const Material& material = part_material(scene, object, model->parts[source.part]);
  const bool is_own = model->materials.contains(name) && &model->materials.at(name) == &material;
  return use(material, is_own ? object.shading.value_or(material.model) : material.model);
}

void add_material(const Scene& scene, const Use& use, Materials& materials) {
  const auto& [material, model, has_alphas, density] = use;
  FlatMaterial& flat = materials.all.emplace_back(FlatMaterial{.source = material, .model = model, .density = density});
  const FlatMaps maps(scene, *material);
  if (maps.has_pictures || material->checker || material->pattern || material->anisotropy_strength > 0 ||
      material->edge_radius > 0) {
    flat.maps = &materials.maps.emplace_back(maps);
  }
  const image::Texture* texture = maps[&Material::texture].texture;
  const bool has_holes = maps.has(&Material::opacity_map) || (texture != nullptr && texture->has_alpha);
  if (has_alphas || material->opacity < 1 || has_holes) flat.alpha = material->alpha;

  const bool is_pbr = model == MaterialModel::pbr;
  const PhongCoefficients& phong = materials.phong.emplace_back(phong_coefficients(*material, model, materials.shown));
  materials.has_pbr |= is_pbr;
  materials.has_fuzzed_mirrors |= model == MaterialModel::fuzzed_mirror;
  materials.has_schlick_glass |= model == MaterialModel::schlick_glass;
  materials.has_highlights |= phong.specular > 0;
  materials.has_emission |=
      materials.shown.others > 0 && (material->emission != Color(0) || (is_pbr && material->unlit));
  materials.has_phong_mirrors |=
      materials.shown.others > 0 && (phong.mirror + phong.glass > 0 || materials.has_schlick_glass);
  materials.has_phong_glass |= phong.glass > 0;
  materials.has_bump_shadows |= maps.bump_shadows;
}

/// What a primitive needs for box projection, for brushing, and for the look of a finished part.
void dress_primitive(const Scene& scene, const Geometry& geometry, std::size_t index, Materials& materials) {
  const FlatMaterial& flat = materials.of(static_cast<std::int32_t>(index));
  const Material& material = *flat.source;
  if (flat.maps != nullptr && (flat.maps->uses_box || material.anisotropy_strength > 0)) {
    materials.spaces.resize(index);
    materials.spaces.push_back(own_space_of(scene, geometry, index));
  }
  const FlatMesh* mesh = geometry.flat.primitives[index].mesh;
  const bool is_faceted = mesh != nullptr && mesh->source->normals.empty() && !mesh->point_radius;
  if (is_faceted && (!material.preset.empty() || material.edge_radius > 0)) {
    materials.facet_normals.resize(index);
    materials.facet_normals.push_back(mesh->bvh->facet_normals(*mesh->source).data());
  }
}

void list_rounded_solids(const Geometry& geometry, Materials& materials) {
  if (std::ranges::none_of(materials.all, [](const FlatMaterial& flat) { return flat.source->edge_radius > 0; })) {
    return;
  }
  for (std::int32_t index = 0; index < std::ssize(geometry.sources); ++index) {
    const SolidNode* operand = geometry.flat.primitives[index].operand;
    if (operand != nullptr) materials.rounded_solids[&operand->root()].push_back(index);
  }
}

}  // namespace

FlatMaps::FlatMaps(const Scene& scene, const Material& material)
    : checker(flat_map(nullptr, {}, material.texture_scale)), source_(&material) {
  for (const MapSlot& slot : map_slots) {
    const image::Texture* texture = find_texture(scene, material, slot);
    if (texture == nullptr) continue;
    const Mapping mapping = schema::mapping_of(material, slot.key);
    maps_[index_of(slot.file)] = {flat_map(texture, mapping, material.texture_scale), &slot};
    const int set = maps_[index_of(slot.file)].uv_set;
    (set == box_set ? uses_box : uses_uvs) = true;
    uses_second_uvs |= set == 1;
    has_pictures = true;
  }
  uses_uvs |= material.checker.has_value();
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
    const bool is_glass =
        flat.model == MaterialModel::pbr ? passes_shadow_rays(material) : phong[entry->second].glass > 0;
    opacities.push_back(flat.alpha != Alpha::opaque ? opacity::holes : is_glass ? opacity::glass : opacity::opaque);
    single_sided.push_back(material.sides == Sides::front ? 1 : 0);
    has_single_sided_shapes |= material.sides == Sides::front && geometry.flat.primitives[primitive].mesh == nullptr;
    dress_primitive(scene, geometry, primitive, *this);
  }
  if (scene.world.floor == Floor::backdrop) {
    static const Material matte{.specular = 0};
    cove = static_cast<std::int32_t>(all.size());
    add_material(scene, {&matte, MaterialModel::phong, false, 0.0F}, *this);
  }
  patterns = lay_patterns(scene, geometry, *this);
  list_rounded_solids(geometry, *this);
  glass = GlassLayout(scene, geometry, *this);
  for (std::size_t primitive = 0; primitive < opacities.size(); ++primitive) {
    std::uint8_t& kind = opacities[primitive];
    if (kind == opacity::glass && glass.has_panes() && glass.panes[primitive] != pane::none) kind = opacity::pane;
    all_opacities |= kind;
  }
  decals = find_decals(geometry, *this);
}

bool is_shiny(const FlatMaterial& material) {
  if (material.model == MaterialModel::fuzzed_mirror || material.model == MaterialModel::schlick_glass) return true;
  const Material& own = *material.source;
  return own.transmission + (material.model == MaterialModel::pbr ? own.metallic : own.reflection) > 0;
}

}  // namespace raydial::inline materials
