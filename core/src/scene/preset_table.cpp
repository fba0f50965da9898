// The values of the library's materials. The metals' colours are their measured reflectances head on, in linear sRGB.
#include "scene/presets.hpp"

namespace raydial {
namespace {

constexpr Color aluminium_reflectance{0.913, 0.922, 0.924};
constexpr Color iron_reflectance{0.562, 0.565, 0.578};

Material dielectric(const Color& color, double roughness, double ior = 1.5) {
  return {.color = color, .ior = ior, .model = MaterialModel::pbr, .roughness = roughness};
}

Material metal(const Color& color, double roughness, double metallic = 1) {
  Material material = dielectric(color, roughness);
  material.metallic = metallic;
  return material;
}

Material brushed(Material material) {
  material.anisotropy_strength = 0.6;
  return material;
}

Material coated(Material material, double roughness, double amount = 1) {
  material.clearcoat = amount;
  material.clearcoat_roughness = roughness;
  return material;
}

Material filmed(Material material, double amount) {
  material.iridescence = amount;
  material.iridescence_ior = 1.8;
  return material;
}

Material solid_glass(double ior, double roughness = 0) {
  Material material = dielectric(Color(1), roughness, ior);
  material.transmission = 1;
  material.thickness = 1;
  return material;
}

/// `left` is what is left of white light that has crossed the solid the shortest way.
Material tinted(Material material, const Color& left) {
  material.attenuation_color = left;
  material.attenuation_distance = 0;
  return material;
}

Material cloth(const Color& color, const Color& sheen, double sheen_roughness, double roughness = 0.9) {
  Material material = dielectric(color, roughness);
  material.specular_factor = 0.25;
  material.sheen_color = sheen;
  material.sheen_roughness = sheen_roughness;
  return material;
}

Material figured(Material material, PatternType type, const Color& color) {
  material.pattern = Pattern{type, color, 0};
  return material;
}

// clang-format off
std::vector<Preset> preset_rows() {
  using enum PatternType;
  return {
    {"anodised-aluminium", "Metal", "Bead-blasted and dyed blue. Its colour is the dye.", coated(metal({0.07, 0.24, 0.62}, 0.38), 0.3, 0.5)},
    {"anodised-black", "Metal", "Aluminium, bead-blasted and dyed black.", coated(metal({0.045, 0.046, 0.052}, 0.4), 0.3, 0.5)},
    {"aluminium", "Metal", "Bead-blasted to a satin finish.", metal(aluminium_reflectance, 0.4)},
    {"brushed-aluminium", "Metal", "With grooves that stretch its highlights.", brushed(metal(aluminium_reflectance, 0.26))},
    {"chrome", "Metal", "A mirror finish.", metal({0.55, 0.556, 0.554}, 0.04)},
    {"steel", "Metal", "Machined.", metal(iron_reflectance, 0.24)},
    {"brushed-steel", "Metal", "With grooves that stretch its highlights.", brushed(metal(iron_reflectance, 0.24))},
    {"cast-iron", "Metal", "Dark and rough from the mould.", figured(metal({0.17, 0.168, 0.165}, 0.58), speckle, {0.1, 0.098, 0.095})},
    {"titanium", "Metal", "A warm grey, with a satin finish.", metal({0.542, 0.497, 0.449}, 0.34)},
    {"gold", "Metal", "Polished.", metal({1, 0.766, 0.336}, 0.14)},
    {"silver", "Metal", "Polished.", metal({0.972, 0.96, 0.915}, 0.1)},
    {"copper", "Metal", "Lightly polished.", metal({0.955, 0.638, 0.538}, 0.22)},
    {"brass", "Metal", "With a satin finish.", metal({0.91, 0.778, 0.423}, 0.28)},

    {"glossy-plastic", "Plastic", "Red, from a polished mould.", dielectric({0.62, 0.025, 0.02}, 0.12)},
    {"matte-plastic", "Plastic", "Blue, from a textured mould.", dielectric({0.03, 0.16, 0.48}, 0.55)},
    {"white-plastic", "Plastic", "With a satin finish.", dielectric({0.8, 0.8, 0.78}, 0.32)},
    {"black-plastic", "Plastic", "With a satin finish.", dielectric({0.018, 0.018, 0.02}, 0.32)},
    {"rubber", "Plastic", "Black and dull.", dielectric({0.022, 0.022, 0.022}, 0.72)},
    {"silicone", "Plastic", "Orange, and soft to the eye.", dielectric({0.85, 0.22, 0.04}, 0.6, 1.41)},

    {"car-paint", "Paint", "Solid red under a clear coat.", coated(dielectric({0.5, 0.008, 0.01}, 0.4, 1.1), 0.02)},
    {"metallic-paint", "Paint", "Blue flakes under a clear coat.", coated(metal({0.02, 0.11, 0.42}, 0.42, 0.85), 0.02)},
    {"pearl-paint", "Paint", "White, with colours that shift with the angle.", coated(filmed(metal({0.8, 0.78, 0.74}, 0.36, 0.35), 0.7), 0.02)},
    {"piano-black", "Paint", "Black lacquer.", coated(dielectric({0.004, 0.004, 0.005}, 0.3, 1.1), 0.01)},
    {"powder-coat", "Paint", "Yellow, with a satin finish.", dielectric({0.85, 0.52, 0.015}, 0.42)},

    {"glass", "Glass", "Clear and solid.", solid_glass(1.52)},
    {"frosted-glass", "Glass", "Etched, so that it blurs what is behind it.", solid_glass(1.52, 0.32)},
    {"green-glass", "Glass", "Bottle green, and darker where it is thick.", tinted(solid_glass(1.52), {0.3, 0.72, 0.36})},
    {"smoked-glass", "Glass", "Grey, and darker where it is thick.", tinted(solid_glass(1.52), {0.36, 0.36, 0.39})},
    {"diamond", "Glass", "Bends light the most.", solid_glass(2.42)},
    {"water", "Glass", "With a trace of blue.", tinted(solid_glass(1.333), {0.88, 0.96, 0.98})},
    {"red-wine", "Glass", "Ruby where it is thin.", tinted(solid_glass(1.345), {0.32, 0.008, 0.025})},
    {"honey", "Glass", "Amber, and darker where it is thick.", tinted(solid_glass(1.49), {0.92, 0.5, 0.06})},

    {"porcelain", "Ceramic", "White and glazed.", coated(dielectric({0.85, 0.85, 0.82}, 0.4, 1.2), 0.03)},
    {"celadon", "Ceramic", "Stoneware with a pale green glaze.", coated(dielectric({0.27, 0.48, 0.39}, 0.4, 1.2), 0.06)},
    {"terracotta", "Ceramic", "Fired clay with no glaze.", figured(dielectric({0.52, 0.17, 0.075}, 0.85), speckle, {0.45, 0.14, 0.06})},
    {"clay", "Ceramic", "An even, matte grey, for judging a form.", dielectric({0.5, 0.48, 0.45}, 0.9)},

    {"velvet", "Fabric", "Crimson, with a bright rim.", cloth({0.11, 0.003, 0.014}, {0.75, 0.14, 0.2}, 0.4)},
    {"felt", "Fabric", "Grey wool of mixed fibres.", figured(cloth({0.25, 0.25, 0.26}, Color(0.35), 0.8), speckle, {0.18, 0.18, 0.19})},
    {"satin", "Fabric", "Teal, with long highlights.", brushed(metal({0.02, 0.3, 0.32}, 0.42, 0.55))},
    {"leather", "Fabric", "Tan, with a soft shine.", figured(dielectric({0.2, 0.07, 0.025}, 0.45), speckle, {0.16, 0.053, 0.019})},

    {"oak", "Wood", "Oiled.", figured(dielectric({0.56, 0.38, 0.21}, 0.5), wood, {0.26, 0.145, 0.065})},
    {"walnut", "Wood", "Dark, with a satin varnish.", figured(dielectric({0.19, 0.105, 0.06}, 0.38), wood, {0.04, 0.021, 0.013})},
    {"pine", "Wood", "Pale and bare.", figured(dielectric({0.8, 0.61, 0.35}, 0.62), wood, {0.5, 0.25, 0.085})},
    {"mahogany", "Wood", "Red, with a high gloss.", figured(coated(dielectric({0.26, 0.06, 0.022}, 0.5, 1.1), 0.04), wood, {0.075, 0.015, 0.007})},

    {"marble", "Stone", "White with grey veins, polished.", figured(dielectric({0.8, 0.8, 0.79}, 0.1), marble, {0.12, 0.13, 0.15})},
    {"black-marble", "Stone", "Black with pale veins, polished.", figured(dielectric({0.008, 0.008, 0.009}, 0.08), marble, {0.2, 0.185, 0.16})},
    {"granite", "Stone", "Grey with black grains, polished.", figured(dielectric({0.5, 0.47, 0.45}, 0.16), speckle, {0.03, 0.03, 0.035})},
    {"concrete", "Stone", "Cast and bare.", figured(dielectric({0.42, 0.41, 0.385}, 0.88), speckle, {0.32, 0.312, 0.295})},
  };
}
// clang-format on

}  // namespace

std::span<const Preset> presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> rows = preset_rows();
    for (Preset& row : rows) row.material.preset = row.name;
    return rows;
  }();
  return all;
}

}  // namespace raydial
