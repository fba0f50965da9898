#include "io/gltf/materials.hpp"

#include "scene/schema/property.hpp"

namespace raydial::io::gltf {
namespace {

using M = Material;

Wrap wrap_of(const Json& mode) {
  constexpr std::size_t clamp_to_edge = 33071;
  constexpr std::size_t mirrored_repeat = 33648;
  return mode.count(0) == clamp_to_edge ? Wrap::clamp : mode.count(0) == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

/// glTF's v runs downwards, so its transform turns about the top left corner, and ours about the bottom left.
Mapping mapping_from(const Json& transform, const Json& sampler) {
  constexpr std::size_t nearest = 9728;
  const Vec2 scale = transform["scale"].vector(Vec2(1));
  const double angle = transform["rotation"].number(0);
  const Vec2 bottom_left = transform["offset"].vector(Vec2(0)) + scale.y * Vec2(std::sin(angle), std::cos(angle));
  return {.offset = {bottom_left.x, 1 - bottom_left.y},
          .rotation = glm::degrees(angle),
          .scale = scale,
          .wrap_u = wrap_of(sampler["wrapS"]),
          .wrap_v = wrap_of(sampler["wrapT"]),
          .filter = sampler["magFilter"].count(0) == nearest ? Filter::nearest : Filter::linear};
}

void set_base_color(const Json& factor, Material& material) {
  const glm::dvec4 color = factor.vector(glm::dvec4(1));
  material.color = color;
  if (material.alpha != Alpha::opaque) material.opacity = color.a;
}

/// It shows the sum of its colour and its glow.
Material without_lighting(Material material) {
  if (!material.unlit && material.emission_map.empty()) material.color += material.emission;
  material.unlit = true;
  material.emission = Color(0);
  material.transmission = 0;
  imitate_with_phong(material);
  return material;
}

}  // namespace

void Materials::add_needs(const Json& index, MeshNeeds& needs) {
  const MeshNeeds& own = entry(index).needs;
  if (!needs.second_uv_set) needs.second_uv_set = own.second_uv_set;
  if (!needs.tangents_along) needs.tangents_along = own.tangents_along;
}

const std::string& Materials::name(const Json& index, Lighting lighting) {
  Entry& found = entry(index);
  std::string& name = found.names[lighting];
  if (!name.empty()) return name;
  const Json from = index ? index.item_of(document_.root()["materials"]) : index;
  return name = builder_.add_material(index ? from["name"].text() : "plain",
                                      lighting == Lighting::none ? without_lighting(found.material) : found.material);
}

Materials::Entry& Materials::entry(const Json& index) {
  const auto [place, is_new] = entries_.try_emplace(index ? std::optional(index.count()) : std::nullopt);
  Entry& to = place->second;
  if (!is_new) return to;
  const Json from = index ? index.item_of(document_.root()["materials"]) : index;
  read_core(from, to);
  if (const Json old = from.extension("KHR_materials_pbrSpecularGlossiness")) read_glossiness(old, to);
  read_layers(from, to);
  Material& material = to.material;
  if (material.alpha == Alpha::cutout && material.alpha_cutoff > 1) material.opacity = 0;  // No alpha reaches it.
  if (!material.normal_map.empty()) {
    to.needs.tangents_along = schema::mapping_of(material, "normal_map").uv_set;
  } else if (!material.clearcoat_normal_map.empty()) {
    to.needs.tangents_along = schema::mapping_of(material, "clearcoat_normal_map").uv_set;
  } else if (material.anisotropy_strength > 0) {
    to.needs.tangents_along = schema::mapping_of(material, "anisotropy_map").uv_set;
  }
  imitate_with_phong(material);
  return to;
}

void Materials::read_core(const Json& from, Entry& to) {
  Material& m = to.material;
  const std::string_view mode = from["alphaMode"].text();
  m.alpha = mode == "MASK" ? Alpha::cutout : mode == "BLEND" ? Alpha::blend : Alpha::opaque;
  m.alpha_cutoff = from["alphaCutoff"].number(m.alpha_cutoff);
  m.sides = from["doubleSided"].flag(false) ? Sides::both : Sides::front;
  m.unlit = static_cast<bool>(from.extension("KHR_materials_unlit"));
  const double ior = from.extension("KHR_materials_ior")["ior"].number(m.ior);
  m.ior = ior == 0 ? endless_ior : ior;

  const Json base = from["pbrMetallicRoughness"];
  set_base_color(base["baseColorFactor"], m);
  set_map(base["baseColorTexture"], &M::texture, to);
  m.metallic = base["metallicFactor"].number(1);
  m.roughness = base["roughnessFactor"].number(1);
  set_map(base["metallicRoughnessTexture"], &M::metallic_map, to);
  set_map(base["metallicRoughnessTexture"], &M::roughness_map, to);

  set_map(from["normalTexture"], &M::normal_map, to);
  m.normal_scale = from["normalTexture"]["scale"].number(1);
  set_map(from["occlusionTexture"], &M::occlusion_map, to);
  m.occlusion_strength = from["occlusionTexture"]["strength"].number(1);
  set_map(from["emissiveTexture"], &M::emission_map, to);
  m.emission = from["emissiveFactor"].vector(Color(0)) *
               from.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);

  // A factor beside a map is most often 1. Alone, it would make the whole surface glow, or turn it to metal.
  if (from["emissiveTexture"] && m.emission_map.empty()) m.emission = Color(0);
  if (base["metallicRoughnessTexture"] && m.metallic_map.empty()) m.metallic = 0;
}

void Materials::read_glossiness(const Json& from, Entry& to) {
  Material& m = to.material;
  set_base_color(from["diffuseFactor"], m);
  set_map(from["diffuseTexture"], &M::texture, to);
  set_map({}, &M::metallic_map, to);
  use_specular_color(m, from["specularFactor"].vector(Color(1)));
  set_map(from["specularGlossinessTexture"], &M::specular_color_map, to);
  set_map(from["specularGlossinessTexture"], &M::roughness_map, to);
  const double glossiness = std::clamp(from["glossinessFactor"].number(1), 0.0, 1.0);
  m.roughness_map = builder_.roughness_from_gloss(m.roughness_map, &Pixel::a, glossiness);
  m.roughness = m.roughness_map.empty() ? 1 - glossiness : 1;
}

void Materials::read_layers(const Json& from, Entry& to) {
  Material& m = to.material;
  const Json sheen = from.extension("KHR_materials_sheen");
  m.sheen_color = sheen["sheenColorFactor"].vector(m.sheen_color);
  set_map(sheen["sheenColorTexture"], &M::sheen_color_map, to);
  m.sheen_roughness = sheen["sheenRoughnessFactor"].number(m.sheen_roughness);
  set_map(sheen["sheenRoughnessTexture"], &M::sheen_roughness_map, to);

  const Json coat = from.extension("KHR_materials_clearcoat");
  m.clearcoat = coat["clearcoatFactor"].number(m.clearcoat);
  set_map(coat["clearcoatTexture"], &M::clearcoat_map, to);
  m.clearcoat_roughness = coat["clearcoatRoughnessFactor"].number(m.clearcoat_roughness);
  set_map(coat["clearcoatRoughnessTexture"], &M::clearcoat_roughness_map, to);
  set_map(coat["clearcoatNormalTexture"], &M::clearcoat_normal_map, to);
  m.clearcoat_normal_scale = coat["clearcoatNormalTexture"]["scale"].number(1);

  const Json glass = from.extension("KHR_materials_transmission");
  m.transmission = glass["transmissionFactor"].number(m.transmission);
  set_map(glass["transmissionTexture"], &M::transmission_map, to);

  const Json volume = from.extension("KHR_materials_volume");
  m.thickness = volume["thicknessFactor"].number(m.thickness);
  if (m.thickness > 0 && m.transmission > 0) m.sides = Sides::both;  // A volume is seen from inside too.
  m.attenuation_color = volume["attenuationColor"].vector(m.attenuation_color);
  if (volume["attenuationDistance"].number(0) > 0) m.attenuation_distance = volume["attenuationDistance"].number();
  // Rays measure the thickness themselves, but its map takes a number in the sequence.
  if (const Json use = volume["thicknessTexture"]) picture(use["index"].item_of(document_.root()["textures"]), true);

  if (const Json specular = from.extension("KHR_materials_specular")) {
    m.specular_factor = specular["specularFactor"].number(m.specular_factor);
    set_map(specular["specularTexture"], &M::specular_map, to);
    m.specular_color = specular["specularColorFactor"].vector(m.specular_color);
    set_map(specular["specularColorTexture"], &M::specular_color_map, to);
  }

  const Json film = from.extension("KHR_materials_iridescence");
  m.iridescence = film["iridescenceFactor"].number(m.iridescence);
  set_map(film["iridescenceTexture"], &M::iridescence_map, to);
  m.iridescence_ior = film["iridescenceIor"].number(m.iridescence_ior);
  m.iridescence_thickness_minimum = film["iridescenceThicknessMinimum"].number(m.iridescence_thickness_minimum);
  m.iridescence_thickness_maximum = film["iridescenceThicknessMaximum"].number(m.iridescence_thickness_maximum);
  set_map(film["iridescenceThicknessTexture"], &M::iridescence_thickness_map, to);

  const Json brushing = from.extension("KHR_materials_anisotropy");
  m.anisotropy_strength = brushing["anisotropyStrength"].number(m.anisotropy_strength);
  m.anisotropy_rotation = glm::degrees(brushing["anisotropyRotation"].number(0));
  set_map(brushing["anisotropyTexture"], &M::anisotropy_map, to);
}

void Materials::set_map(const Json& use, std::string Material::*map, Entry& to) {
  constexpr std::array out_of_sequence{&M::specular_map, &M::specular_color_map, &M::iridescence_map,
                                       &M::iridescence_thickness_map, &M::anisotropy_map};
  if (!use) return lay_map(to.material, map, {}, {});
  const Json& root = document_.root();
  const Json texture = use["index"].item_of(root["textures"]);
  const Json transform = use.extension("KHR_texture_transform");
  Mapping mapping = mapping_from(transform, texture["sampler"] ? texture["sampler"].item_of(root["samplers"]) : Json());
  if (const std::size_t set = transform["texCoord"].count(use["texCoord"].count(0)); set > 0) {
    if (to.needs.second_uv_set.value_or(set) != set) builder_.drop("a material's third set of texture coordinates");
    to.needs.second_uv_set = to.needs.second_uv_set.value_or(set);
    mapping.uv_set = 1;
  }
  const bool in_sequence = std::ranges::count(out_of_sequence, map) == 0 || to.material.ior == endless_ior;
  lay_map(to.material, map, picture(texture, in_sequence), mapping);
}

/// Saved scenes name embedded pictures by number, so the numbers may never change. They follow the order of first use,
/// but for the maps of the younger extensions, whose numbers lie beyond those.
std::string Materials::picture(const Json& texture, bool in_sequence) {
  const Json webp = texture.extension("EXT_texture_webp")["source"];
  const Json index = webp ? webp : texture["source"];
  if (!index) return {};
  const Json images = document_.root()["images"];
  const auto [place, is_new] = pictures_.try_emplace(index.index_in(images));
  if (!is_new) return place->second;
  const Json image = index.item_of(images);
  std::optional<std::string> bytes =
      image["uri"] ? data_in(image["uri"]) : std::string(document_.view(image["bufferView"]));
  return place->second =
             bytes ? builder_.embed(in_sequence ? sequence_++ : images.size() + place->first, std::move(*bytes))
                   : builder_.find_map(std::string(image["uri"].text()));
}

}  // namespace raydial::io::gltf
