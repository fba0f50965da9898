#include "io/foreign/surfaces.hpp"

#include "image/srgb.hpp"
#include "io/foreign/assembly.hpp"

namespace raydial::io::foreign {
namespace {

Material textbook_material() {
  return {.alpha = Alpha::opaque, .model = MaterialModel::pbr, .roughness = 0, .formulas = Formulas::textbook};
}

}  // namespace

Surface matte_surface(const Paint& color) {
  Surface surface{textbook_material(), color};
  surface.material.specular_factor = 0;
  surface.material.roughness = 1;
  return surface;
}

Surface metal_surface(const Metal& metal, const Paint& tint) {
  Surface surface{textbook_material(), tint};
  surface.material.metallic = 1;
  surface.material.metal_ior = metal.ior;
  surface.material.metal_extinction = glm::max(metal.extinction, 1e-6);
  return surface;
}

Surface glossy_surface(Painter& painter, Substrate substrate, double ior, const Paint& color, const Paint& highlight) {
  Surface surface{textbook_material(), color};
  surface.material.substrate = substrate;
  surface.material.ior = ior;
  painter.lay(surface.material, &Material::specular_color, &Material::specular_color_map, highlight);
  return surface;
}

Surface glass_surface(Painter& painter, Wall wall, double ior, const Paint& reflected, const Paint& passed) {
  // A solid's colour is what both of its surfaces leave.
  Surface surface = glossy_surface(painter, Substrate::lambert, ior,
                                   wall == Wall::solid ? painter.product(passed, passed) : passed, reflected);
  surface.material.transmission = 1;
  surface.material.thickness = wall == Wall::solid ? 1 : 0;
  return surface;
}

Surface leaf_surface(Assembly& assembly, const Paint& reflected, const Paint& passed, const Place& place) {
  assembly.approximate(place, "a material that scatters light through itself");
  const double own = luminance(reflected.color);
  const double both = own + luminance(passed.color);
  const bool is_alike = reflected.picture == passed.picture;
  Surface surface = matte_surface(
      is_alike ? reflected : assembly.painter.baked("sum", {reflected, passed}, [](auto in) { return in[0] + in[1]; }));
  if (is_alike) surface.base.color += passed.color;
  surface.material.ior = 1;
  surface.material.transmission = both > 0 ? 1 - own / both : 0;
  return surface;
}

Surface principled_surface(Assembly& assembly, const Paint& color, double ior, const Place& place,
                           const std::function<Paint(std::string_view, double)>& paint) {
  const auto number = [&](std::string_view name, double otherwise) {
    const Paint found = paint(name, otherwise);
    if (!found.is_even()) assembly.drop(place, "the texture of '" + std::string(name) + "'");
    return found.is_even() ? luminance(found.color) : otherwise;
  };
  Painter& painter = assembly.painter;
  const Color hue = color.is_even() && luminance(color.color) > 0 ? color.color / luminance(color.color) : Color(1);
  Surface surface =
      glossy_surface(painter, Substrate::burley, ior, color, even(glm::mix(Color(1), hue, number("spec_tint", 0))));
  Material& material = surface.material;
  material.facets = Facets::separable_ggx;
  painter.lay(material, &Material::metallic, &Material::metallic_map, paint("metallic", 0));
  painter.lay(material, &Material::roughness, &Material::roughness_map, paint("roughness", 0.5));
  painter.lay(material, &Material::transmission, &Material::transmission_map, paint("spec_trans", 0));
  material.thickness = material.transmission > 0 ? 1 : 0;
  material.roughness = std::max(material.roughness, 0.032);  // It is never a true mirror.
  if (const double stretch = number("anisotropic", 0); stretch > 0 && material.roughness_map.empty()) {
    const double aspect = std::sqrt(1 - 0.9 * std::min(stretch, 1.0));
    const double alpha = material.roughness * material.roughness;
    set_alphas(assembly, material, even(alpha / aspect), even(alpha * aspect));
  }
  material.clearcoat = 0.25 * number("clearcoat", 0);
  material.clearcoat_roughness = std::sqrt(glm::mix(0.1, 0.001, std::clamp(number("clearcoat_gloss", 0), 0.0, 1.0)));
  material.sheen_color = 0.25 * number("sheen", 0) * glm::mix(Color(1), hue, number("sheen_tint", 0));
  material.sheen_roughness = 0.5;
  if (material.clearcoat > 0) assembly.approximate(place, "the clear coat of a principled material");
  if (material.sheen_color != Color(0)) assembly.approximate(place, "the sheen of a principled material");
  return surface;
}

Surface blended_surface(Assembly& assembly, const Surface& a, const Surface& b, const Paint& share_of_b,
                        const Place& place) {
  Painter& painter = assembly.painter;
  const double share = share_of_b.is_even() ? luminance(share_of_b.color) : 0.5;
  if (share <= 0 || share >= 1 - 1e-9) return share <= 0 ? a : b;
  Surface blend = a.is_void || (share > 0.5 && !b.is_void) ? b : a;
  if (a.is_void != b.is_void) {
    blend.opacity = painter.mix(a.is_void ? even(0) : a.opacity, b.is_void ? even(0) : b.opacity, share_of_b);
    return blend;
  }
  if (a.material != b.material) assembly.approximate(place, "a blend of materials that differ in more than colour");
  if (a.material.transmission == b.material.transmission) blend.base = painter.mix(a.base, b.base, share_of_b);
  return blend;
}

void set_alphas(Assembly& assembly, Material& material, const Paint& along_u, const Paint& along_v) {
  const double u = std::clamp(luminance(along_u.color), 0.0, 1.0);
  const double v = std::clamp(luminance(along_v.color), 0.0, 1.0);
  const bool is_even = along_u.is_even() && along_v.is_even();
  if (!is_even && (along_u.picture != along_v.picture || u != v)) {
    assembly.approximate(along_u.place, "a roughness with two textures");
  }
  const Paint& smoother = is_even ? (u < v ? along_u : along_v) : (along_u.is_even() ? along_v : along_u);
  assembly.painter.lay(
      material, &Material::roughness, &Material::roughness_map,
      assembly.painter.baked_grey("root", smoother, [](double a) { return std::sqrt(std::clamp(a, 0.0, 1.0)); }));
  if (!is_even || u == v) return;
  material.anisotropy_strength = std::sqrt(std::abs(u - v) / (1 - std::min(u, v)));
  material.anisotropy_rotation = u < v ? 90 : 0;
}

void set_bumps(Painter& painter, Material& material, const Paint& heights) {
  if (heights.picture.empty()) return;
  painter.lay(material, &Material::bump_height, &Material::bump_map, heights);
  material.bump_shadows = false;
}

void set_normals(Material& material, const Paint& normals) {
  lay_map(material, &Material::normal_map, normals.picture, normals.mapping());
}

Material finished_material(const Surface& surface, Assembly& assembly) {
  Painter& painter = assembly.painter;
  Material material = surface.material;
  painter.lay(material, &Material::color, &Material::texture, surface.base);
  painter.lay(material, &Material::emission, &Material::emission_map, surface.glow);
  if (material.emission == Color(0)) material.emission_sides = Sides::both;
  if (const Paint& opacity = surface.opacity; opacity.picture.empty() || opacity.is_alpha) {
    material.opacity = std::min(luminance(opacity.color) + 1e-9, 1.0);
    if (material.opacity < 1) material.alpha = Alpha::blend;
    assembly.builder.add_mask(material, opacity.picture, opacity.mapping());
  } else {
    // A mask is read by its sRGB levels.
    const Paint plain = painter.baked_grey("share", opacity, [](double share) { return std::clamp(share, 0.0, 1.0); });
    Paint whole = plain;
    whole.color = Color(1);
    const Paint mask = painter.baked_grey("mask", whole, [](double share) { return image::srgb_to_linear(share); });
    material.opacity = plain.color.r;
    assembly.builder.add_mask(material, mask.picture, mask.mapping());
  }
  // Both kinds of formulas have the same plain matte, and glTF's are quicker.
  const bool is_matte = material.specular_factor == 0 && material.metallic == 0 && material.transmission == 0;
  const bool has_maps =
      std::ranges::any_of(map_slots, [&](const MapSlot& slot) { return !(material.*slot.file).empty(); });
  if (is_matte && material.substrate == Substrate::lambert && !material.black_back && !has_maps) {
    material.formulas = Formulas::gltf;
  }
  imitate_with_phong(material);
  return material;
}

}  // namespace raydial::io::foreign
