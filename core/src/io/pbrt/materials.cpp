#include "io/pbrt/materials.hpp"

#include "base/text.hpp"

namespace raydial::io::pbrt {
namespace {

double old_alpha(double roughness) {
  const double x = std::log(std::max(roughness, 1e-3));
  return 1.62142 + x * (0.819955 + x * (0.1734 + x * (0.0171201 + x * 0.000640711)));
}

double new_alpha(double roughness) { return std::sqrt(std::max(roughness, 0.0)); }

bool is_black(const Paint& paint) { return paint.color == Color(0); }

}  // namespace

const Entity* Materials::named(const std::string& name, const Entity& user) {
  const Entity* found = description_.materials.find(name, user.order);
  if (found == nullptr) assembly_.warn(user.place, "there is no material called " + in_quotes(name));
  return found;
}

const Surface& Materials::known(const Entity* material) {
  if (const auto found = known_.find(material); found != known_.end()) return found->second;
  if (material == nullptr) return known_[nullptr] = matte_surface(even(0.5));
  const Nesting nesting(depth_, material->place);
  Surface surface = read(*material);
  return known_[material] = std::move(surface);
}

Surface Materials::surface_of(const ShapeEntity& shape) {
  const Entity* material = shape.material;
  if (material != nullptr && material->type == named_material) material = named(material->name, *material);
  const auto given = shape.shape.parameters.all();
  if (!description_.is_version_3 || std::ranges::all_of(given, &Parameter::is_used)) return known(material);
  Entity changed = material != nullptr ? *material : Entity{.type = "matte"};
  changed.order = shape.shape.order;
  for (const Parameter& parameter : given) {
    if (!parameter.is_used) changed.parameters.add(parameter);
    parameter.is_used = true;
  }
  return read(changed);
}

double Materials::read_ior(const Entity& material, std::string_view name) {
  const Color index = textures_.color(material, "index", Color(1.5), Role::index);
  return textures_.color(material, name, index, Role::index).g;
}

void Materials::read_roughness(const Entity& material, const std::string& prefix, double otherwise,
                               double (*remap)(double), Surface& surface) {
  const Paint both = textures_.float_paint(material, prefix + "roughness", otherwise);
  const bool is_remapped = material.parameters.flag("remaproughness", true);
  std::array<Paint, 2> alphas{both, both};
  for (int i = 0; i < 2; ++i) {
    const std::string name = prefix + (i == 0 ? "uroughness" : "vroughness");
    if (material.parameters.find(name) != nullptr) alphas.at(i) = textures_.float_paint(material, name, 0);
  }
  if (material.type == "glass" && is_black(alphas[0]) && is_black(alphas[1])) return;
  for (Paint& alpha : alphas) {
    if (is_remapped) alpha = assembly_.painter.baked_grey(remap == old_alpha ? "old alpha" : "new alpha", alpha, remap);
  }
  set_alphas(assembly_, surface.material, alphas[0], alphas[1]);
}

Surface Materials::read_conductor(const Entity& material, const std::string& prefix) {
  if (material.parameters.find("reflectance") != nullptr) {
    const Paint color = textures_.color_paint(material, "reflectance", 1);
    const Color share = glm::clamp(color.color, 0.0, 0.9999);
    Surface surface =
        metal_surface({Color(1), 2.0 * glm::sqrt(share / (1.0 - share))}, color.is_even() ? Paint() : color);
    if (!color.is_even()) surface.material.metal_extinction = Color(0);
    return surface;
  }
  const Metal copper = *metal_named("Cu");
  const Color white = material.type == "metal" ? Color(1) : even_light();
  return metal_surface({textures_.color(material, prefix + "eta", copper.ior / white, Role::index),
                        textures_.color(material, prefix + "k", copper.extinction / white, Role::index)},
                       {});
}

Surface Materials::read_uber(const Entity& material) {
  const auto paint = [&](std::string_view name, double otherwise) {
    return textures_.color_paint(material, name, otherwise);
  };
  const Paint matte = paint("Kd", 0.25);
  const Paint glossy = paint("Ks", 0.25);
  const Paint mirrored = paint("Kr", 0);
  const Paint passed = paint("Kt", 0);
  const double ior = read_ior(material, "eta");
  const bool is_glass = luminance(passed.color) > luminance(matte.color);
  const bool is_sharp = is_glass || luminance(mirrored.color) > luminance(glossy.color);
  Surface surface =
      is_glass ? glass_surface(assembly_.painter, Wall::solid, ior, mirrored, passed)
               : glossy_surface(assembly_.painter, Substrate::lambert, ior, matte, is_sharp ? mirrored : glossy);
  if (is_sharp) {
    material.parameters.ignore("roughness uroughness vroughness remaproughness");
  } else {
    read_roughness(material, "", 0.1, old_alpha, surface);
  }
  if (!is_black(is_sharp ? glossy : mirrored) || !is_black(is_glass ? matte : passed)) {
    assembly_.approximate(material.place, "an uber material with more than two lobes");
  }
  surface.opacity = paint("opacity", 1);
  return surface;
}

std::optional<Surface> Materials::read_version_3(const Entity& material) {
  Painter& painter = assembly_.painter;
  const std::string& type = material.type;
  const auto paint = [&](std::string_view name, double otherwise) {
    return textures_.color_paint(material, name, otherwise);
  };
  if (type == "uber") return read_uber(material);
  if (type == "mirror") return metal_surface({Color(0), Color(1)}, paint("Kr", 0.9));
  if (type == "disney") {
    static const std::map<std::string_view, std::string_view> names{{"spec_tint", "speculartint"},
                                                                    {"spec_trans", "spectrans"},
                                                                    {"clearcoat_gloss", "clearcoatgloss"},
                                                                    {"sheen_tint", "sheentint"}};
    Surface surface = principled_surface(
        assembly_, paint("color", 0.5), read_ior(material, "eta"), material.place,
        [&](std::string_view name, double otherwise) {
          otherwise = name == "clearcoat_gloss" ? 1 : name == "sheen_tint" ? 0.5 : otherwise;
          return textures_.float_paint(material, names.contains(name) ? names.at(name) : name, otherwise);
        });
    if (surface.material.transmission > 0) {
      assembly_.approximate(material.place, "the transmission of a principled material");
    }
    return surface;
  }
  if (type == "translucent") {
    material.parameters.ignore("Ks roughness remaproughness");
    const Paint color = paint("Kd", 0.25);
    const Paint reflected = painter.product(color, paint("reflect", 0.5));
    return leaf_surface(assembly_, reflected, painter.product(color, paint("transmit", 0.5)), material.place);
  }
  Surface surface;
  if (type == "matte") {
    surface = matte_surface(paint("Kd", 0.5));
    if (const double sigma = textures_.color(material, "sigma", Color(0), Role::surface).g; sigma > 0) {
      surface.material.substrate = Substrate::oren_nayar;
      surface.material.roughness = glm::radians(sigma);
    }
  } else if (type == "plastic" || type == "substrate") {
    // pbrt 3 has the two indices of its plastic the wrong way round, and so it is drawn.
    const bool is_plastic = type == "plastic";
    const Paint color = paint("Kd", is_plastic ? 0.25 : 0.5);
    surface = glossy_surface(painter, is_plastic ? Substrate::lambert : Substrate::ashikhmin,
                             is_plastic ? 1 / 1.5 : 1.5, color, paint("Ks", is_plastic ? 0.25 : 0.5));
    read_roughness(material, "", 0.1, old_alpha, surface);
  } else if (type == "metal") {
    surface = read_conductor(material, "");
    read_roughness(material, "", 0.01, old_alpha, surface);
  } else if (type == "glass") {
    const Paint reflected = paint("Kr", 1);
    surface = glass_surface(painter, Wall::solid, read_ior(material, "eta"), reflected, paint("Kt", 1));
    read_roughness(material, "", 0, old_alpha, surface);
  } else {
    return std::nullopt;
  }
  return surface;
}

std::optional<Surface> Materials::read_version_4(const Entity& material) {
  Painter& painter = assembly_.painter;
  const Parameters& own = material.parameters;
  const std::string& type = material.type;
  const auto paint = [&](std::string_view name, double otherwise) {
    return textures_.color_paint(material, name, otherwise);
  };
  if (type == "diffuse") return matte_surface(paint("reflectance", 0.5));
  if (type == "thindielectric") return glass_surface(painter, Wall::thin, read_ior(material, "eta"), {}, {});
  if (type == "diffusetransmission") {
    const Paint scale = even(own.number("scale", 1));
    const Paint reflected = painter.product(paint("reflectance", 0.25), scale);
    return leaf_surface(assembly_, reflected, painter.product(paint("transmittance", 0.25), scale), material.place);
  }
  Surface surface;
  if (type == "conductor") {
    surface = read_conductor(material, "");
  } else if (type == "dielectric") {
    surface = glass_surface(painter, Wall::solid, read_ior(material, "eta"), {}, {});
  } else if (type == "coateddiffuse") {
    own.ignore("maxdepth nsamples");
    // The coat swallows light by its thickness, on a way that is about this much longer, down and up.
    constexpr double mean_way = 3.4;
    const Paint left = even(std::exp(-mean_way * std::max(own.number("thickness", 0.01), 0.0)));
    surface = glossy_surface(painter, Substrate::soaked, read_ior(material, "eta"),
                             painter.product(paint("reflectance", 0.5), left), {});
  } else if (type == "coatedconductor") {
    own.ignore("maxdepth nsamples thickness interface.eta");
    assembly_.approximate(material.place, "the coat of a coated conductor");
    read_roughness(material, "interface.", 0, new_alpha, surface);
    const double coat_roughness = surface.material.roughness;
    surface = read_conductor(material, "conductor.");
    surface.material.clearcoat = 1;
    surface.material.clearcoat_roughness = coat_roughness;
  } else {
    return std::nullopt;
  }
  read_roughness(material, type == "coatedconductor" ? "conductor." : "", 0, new_alpha, surface);
  return surface;
}

Surface Materials::read_mix(const Entity& material) {
  const Parameters& own = material.parameters;
  // The amount is that of pbrt 4's second material, and of pbrt 3's first.
  std::vector<std::string> names{own.text("namedmaterial2"), own.text("namedmaterial1")};
  if (const Parameter* both = own.find("materials")) names = both->words;
  if (names.size() != 2) material.place.fail("a mix needs two materials");
  const Surface& first = known(named(names[0], material));
  const Surface& second = known(named(names[1], material));
  return blended_surface(assembly_, first, second, textures_.float_paint(material, "amount", 0.5), material.place);
}

Surface Materials::read(const Entity& material) {
  const std::string& type = material.type;
  const std::string label = "the material " + in_quotes(type);
  if (type.empty() || type == "none" || type == "interface") {
    Surface boundary = matte_surface(even(0));
    boundary.is_void = true;
    return boundary;
  }
  std::optional<Surface> surface = type == "mix" ? read_mix(material) : read_version_4(material);
  if (!surface) surface = read_version_3(material);
  const bool is_known = surface.has_value();
  if (!is_known) {
    assembly_.warn(material.place, label + " is drawn as a matte one");
    const auto has = [&](std::string_view name) { return material.parameters.find(name) != nullptr; };
    surface = matte_surface(textures_.color_paint(material,
                                                  has("Kd")      ? "Kd"
                                                  : has("color") ? "color"
                                                                 : "reflectance",
                                                  0.5));
  }
  for (const std::string_view name : {"bumpmap", "displacement"}) {
    set_bumps(assembly_.painter, surface->material, textures_.float_paint(material, name, 0));
  }
  if (const std::string file = material.parameters.text("normalmap"); !file.empty()) {
    set_normals(surface->material, assembly_.painter.bitmap(file, true, material.place));
  }
  surface->name = material.name.empty() ? type : material.name;
  if (is_known) assembly_.drop_unused(material.parameters, label);
  return *surface;
}

}  // namespace raydial::io::pbrt
