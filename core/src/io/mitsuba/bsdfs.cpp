#include "io/mitsuba/bsdfs.hpp"

#include <numbers>

#include "base/text.hpp"

namespace raydial::io::mitsuba {

double Bsdfs::read_index(const Element& bsdf, std::string_view name, std::string_view otherwise) {
  // clang-format off
  static const std::map<std::string_view, double> substances{
    {"vacuum", 1}, {"helium", 1.000036}, {"hydrogen", 1.000132}, {"air", 1.000277}, {"carbon dioxide", 1.00045},
    {"water", 1.333}, {"acetone", 1.36}, {"ethanol", 1.361}, {"carbon tetrachloride", 1.461}, {"glycerol", 1.4729},
    {"benzene", 1.501}, {"silicone oil", 1.52045}, {"bromine", 1.661}, {"water ice", 1.31}, {"fused quartz", 1.458},
    {"pyrex", 1.47}, {"acrylic glass", 1.49}, {"polypropylene", 1.49}, {"bk7", 1.5046}, {"sodium chloride", 1.544},
    {"amber", 1.55}, {"pet", 1.575}, {"diamond", 2.419}};
  // clang-format on
  const Parameter* given = bsdf.parameters.find(name);
  if (given == nullptr) return substances.at(otherwise);
  const std::string word = given->words.empty() ? "" : lower_case(given->word());
  if (substances.contains(word)) return substances.at(word);
  const double index = given->words.empty() ? given->number() : parse_number(word).value_or(0);
  if (index <= 0) given->place.fail(in_quotes(name) + " must be a number above 0, or a substance that Mitsuba knows");
  return index;
}

double Bsdfs::read_ior(const Element& bsdf, std::string_view usual_inside) {
  return read_index(bsdf, "int_ior", usual_inside) / read_index(bsdf, "ext_ior", "air");
}

void Bsdfs::read_roughness(const Element& bsdf, Surface& surface) {
  if (!bsdf.type.starts_with("rough")) return;
  bsdf.parameters.ignore("sample_visible");
  const std::string kind = bsdf.parameters.text("distribution", "beckmann");
  surface.material.facets = kind == "ggx" ? Facets::separable_ggx : Facets::beckmann;
  if (kind != "ggx" && kind != "beckmann") assembly_.approximate(bsdf.place, "the distribution " + in_quotes(kind));
  const bool has_two = bsdf.parameters.find("alpha_u") != nullptr || bsdf.child_named("alpha_u") != nullptr;
  const Paint along_u = paint(bsdf, has_two ? "alpha_u" : "alpha", 0.1);
  set_alphas(assembly_, surface.material, along_u, has_two ? paint(bsdf, "alpha_v", 0.1) : along_u);
}

Surface Bsdfs::read_conductor(const Element& bsdf) {
  const std::string name = bsdf.parameters.text("material", document_.is_version_0 ? "Cu" : "none");
  const std::optional<Metal> named = metal_named(name);
  if (!named && name != "none") assembly_.warn(bsdf.place, "the metal " + in_quotes(name) + " is drawn as a mirror");
  const Metal usual = named.value_or(Metal{Color(0), Color(1)});
  const double outside = document_.is_version_0 ? read_index(bsdf, "ext_eta", "air") : 1;
  const Metal metal{color(bsdf, "eta", usual.ior, Role::index) / outside,
                    color(bsdf, "k", usual.extinction, Role::index) / outside};
  return metal_surface(metal, paint(bsdf, "specular_reflectance", 1));
}

std::optional<Surface> Bsdfs::read_plain(const Element& bsdf) {
  Painter& painter = assembly_.painter;
  const Parameters& own = bsdf.parameters;
  const std::string_view kind = std::string_view(bsdf.type).substr(bsdf.type.starts_with("rough") ? 5 : 0);
  const auto value = [&](std::string_view name, double otherwise) { return paint(bsdf, name, otherwise); };
  Surface surface;
  if (kind == "diffuse") {
    const bool has_old_name =
        own.find("diffuse_reflectance") != nullptr || bsdf.child_named("diffuse_reflectance") != nullptr;
    surface = matte_surface(value(has_old_name ? "diffuse_reflectance" : "reflectance", 0.5));
    if (bsdf.type != kind) {
      own.ignore("use_fast_approx");
      surface.material.substrate = Substrate::oren_nayar;
      surface.material.roughness = color(bsdf, "alpha", Color(0.2), Role::surface).g / std::numbers::sqrt2;
    }
    return surface;
  }
  if (kind == "conductor") {
    surface = read_conductor(bsdf);
  } else if (kind == "plastic") {
    const Paint matte = value("diffuse_reflectance", 0.5);
    surface = glossy_surface(painter, own.flag("nonlinear", false) ? Substrate::soaked : Substrate::coated,
                             read_ior(bsdf, "polypropylene"), matte, value("specular_reflectance", 1));
  } else if (kind == "dielectric" || kind == "thindielectric") {
    const Paint reflected = value("specular_reflectance", 1);
    surface = glass_surface(painter, kind == "dielectric" ? Wall::solid : Wall::thin, read_ior(bsdf, "bk7"), reflected,
                            value("specular_transmittance", 1));
  } else if (kind == "principled" || kind == "principledthin") {
    own.ignore("main_specular_sampling_rate clearcoat_sampling_rate diffuse_reflectance_sampling_rate");
    const double head_on = std::sqrt(0.08 * std::clamp(own.number("specular", 0.5), 1e-3, 12.0));
    surface = principled_surface(assembly_, value("base_color", 0.5), own.number("eta", 2 / (1 - head_on) - 1),
                                 bsdf.place, value);
    if (kind == "principledthin") {
      assembly_.approximate(bsdf.place, bsdf.label());
      surface.material.thickness = 0;
    }
  } else if (kind == "phong" || kind == "ward") {
    assembly_.approximate(bsdf.place, bsdf.label());
    const Paint matte = value("diffuse_reflectance", 0.5);
    surface = glossy_surface(painter, Substrate::lambert, endless_ior, matte, value("specular_reflectance", 0.2));
    surface.material.facets = Facets::beckmann;
    const Paint alpha =
        value("alpha", kind == "ward" ? 0.1 : std::sqrt(0.5 / (std::abs(own.number("exponent", 30)) + 2)));
    set_alphas(assembly_, surface.material, value("alpha_u", alpha.color.g), value("alpha_v", alpha.color.g));
  } else if (kind == "difftrans") {
    surface = leaf_surface(assembly_, even(0), value("transmittance", 0.5), bsdf.place);
  } else if (kind == "null") {
    surface = matte_surface(even(0));
    surface.is_void = true;
  } else {
    return std::nullopt;
  }
  read_roughness(bsdf, surface);
  return surface;
}

std::optional<Surface> Bsdfs::read_wrapper(const Element& bsdf) {
  const std::vector<const Element*> inner = bsdf.all("bsdf");
  if (inner.empty()) return std::nullopt;
  const Parameters& own = bsdf.parameters;
  const std::string& type = bsdf.type;
  const Element* map = bsdf.child("texture");
  Surface made = surface(*inner[0]);
  if (type == "twosided") {
    made.material.black_back = false;
    if (inner.size() > 1 && inner[1] != inner[0]) assembly_.drop(bsdf.place, "the other BSDF on the back of a surface");
  } else if (type == "mask") {
    made.opacity = assembly_.painter.product(made.opacity, paint(bsdf, "opacity", 0.5));
  } else if ((type == "bumpmap" || type == "bump") && map != nullptr) {
    own.ignore("flip_invalid_normals use_shadowing_function");
    const Paint heights = assembly_.painter.product(texture(*map, Role::surface), even(own.number("scale", 1)));
    set_bumps(assembly_.painter, made.material, heights);
  } else if (type == "normalmap" && map != nullptr) {
    own.ignore("flip_invalid_normals use_shadowing_function");
    set_normals(made.material, texture(*map, Role::surface));
  } else if (type == "blendbsdf" && inner.size() == 2) {
    const Paint share = map != nullptr ? texture(*map, Role::surface) : paint(bsdf, "weight", 0.5);
    made = blended_surface(assembly_, made, surface(*inner[1]), share, bsdf.place);
  } else if (type == "mixturebsdf") {
    const std::vector<double> weights = numbers_in(own.text("weights"), bsdf.place);
    if (weights.size() != inner.size()) bsdf.place.fail("it needs a weight for each BSDF");
    double sum = weights[0];
    for (std::size_t i = 1; i < inner.size(); ++i) {
      sum += weights[i];
      if (sum > 0) made = blended_surface(assembly_, made, surface(*inner[i]), even(weights[i] / sum), bsdf.place);
    }
    made.base.color *= std::min(sum, 1.0);
  } else if (type == "coating" || type == "roughcoating") {
    assembly_.approximate(bsdf.place, bsdf.label());
    own.ignore("int_ior ext_ior distribution");
    made.material.clearcoat = 1;
    made.material.clearcoat_roughness = std::sqrt(std::abs(own.number("alpha", type == "coating" ? 0 : 0.1)));
  } else {
    assembly_.drop(bsdf.place, bsdf.label());
  }
  return made;
}

const Surface& Bsdfs::surface(const Element& bsdf) {
  if (const auto known = surfaces_.find(&bsdf); known != surfaces_.end()) return known->second;
  const Nesting nesting(depth_, bsdf.place);
  std::optional<Surface> made = read_wrapper(bsdf);
  if (!made) {
    made = read_plain(bsdf);
    if (made && bsdf.type != "principledthin") {
      made->material.black_back = made->material.transmission == 0 || bsdf.type == "principled";
    }
  }
  if (made) {
    assembly_.drop_unused(bsdf.parameters, bsdf.label());
  } else {
    assembly_.warn(bsdf.place, bsdf.label() + " is drawn as a matte one");
    made = matte_surface(even(0.5));
  }
  if (!bsdf.id.empty() || made->name.empty()) made->name = bsdf.id.empty() ? bsdf.type : bsdf.id;
  return surfaces_[&bsdf] = std::move(*made);
}

}  // namespace raydial::io::mitsuba
