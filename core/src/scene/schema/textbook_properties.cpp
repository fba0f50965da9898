#include "scene/schema/textbook_properties.hpp"

#include "scene/schema/field.hpp"

namespace raydial::schema {

// clang-format off
std::vector<Property<Material>> textbook_rows() {
  using namespace rows;
  constexpr Conditions<Material> has_choice{[](const Material& m) { return m.model == MaterialModel::pbr; }};
  constexpr Conditions<Material> only_textbook{
      has_choice.applies, [](const Material& m) { return when(m.formulas == Formulas::gltf, "The formulas are glTF's."); }};
  return {
    field<&Material::formulas>({.key = "formulas", .label = "Formulas",
        .help = "Those of glTF, or those of pbrt and Mitsuba: exact Fresnel terms, true mirrors, and one bounce among the microfacets.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"gltf", "textbook"}}, has_choice),
    field<&Material::facets>({.key = "facets", .label = "Facets",
        .help = "How the microfacets lean and hide each other: GGX as in pbrt, GGX as in Mitsuba, or Beckmann's distribution.",
        .kind = Kind::choice, .choices = {"ggx", "separable_ggx", "beckmann"}}, only_textbook),
    field<&Material::substrate>({.key = "substrate", .label = "Substrate",
        .help = "The matte lobe. Coated lies under its highlight's varnish, and soaked also deepens in colour by bouncing there.",
        .kind = Kind::choice, .choices = {"lambert", "oren_nayar", "burley", "ashikhmin", "coated", "soaked"}}, only_textbook),
    field<&Material::metal_ior>({.key = "metal_ior", .label = "Metal IOR",
        .help = "The real part of a metal's index of refraction, for red, green and blue.",
        .kind = Kind::vector, .limits = {0, 1000}, .slider = {0, 5}}, only_textbook),
    field<&Material::metal_extinction>({.key = "metal_extinction", .label = "Extinction",
        .help = "Its imaginary part. If that is 0, the metal reflects its colour by Schlick's formula.",
        .kind = Kind::vector, .limits = {0, 1000}, .slider = {0, 10}}, only_textbook),
    field<&Material::black_back>({.key = "black_back", .label = "Black back",
        .help = "From behind, only the share that is glass shows, as in Mitsuba.", .kind = Kind::toggle}, only_textbook),
  };
}
// clang-format on

}  // namespace raydial::schema
