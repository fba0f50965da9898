// The keys of materials, and of the tables that lay their maps on a surface.
#include "scene/presets.hpp"
#include "scene/schema/field.hpp"
#include "scene/schema/textbook_properties.hpp"

namespace raydial::schema {
namespace {

using namespace rows;
using M = Material;

constexpr bool is_pbr(const M& m) { return m.model == MaterialModel::pbr; }
constexpr bool is_phong(const M& m) { return m.model == MaterialModel::phong; }
constexpr bool is_fuzzed(const M& m) { return m.model == MaterialModel::fuzzed_mirror; }

constexpr Conditions<M> only_phong{is_phong};
constexpr Conditions<M> only_pbr{is_pbr};
constexpr Conditions<M> phong_or_pbr{[](const M& m) { return is_phong(m) || is_pbr(m); }};
constexpr Conditions<M> needs_fuzz{is_fuzzed, [](const M& m) { return when(m.fuzz == 0, "The fuzz is 0."); }};
constexpr Conditions<M> needs_highlight{
    is_phong, [](const M& m) { return when(m.specular == 0, "Specular is 0, so there is no highlight."); }};
constexpr Conditions<M> needs_texture{.idle = [](const M& m) {
  return when(!is_pbr(m) && m.texture.empty() && m.opacity_map.empty() && m.opacity == 1, "There is no texture.");
}};
constexpr Conditions<M> needs_normals{
    .idle = [](const M& m) { return when(m.normal_map.empty(), "There is no normal map."); }};
constexpr Conditions<M> needs_bumps{
    .idle = [](const M& m) { return when(m.bump_map.empty(), "There is no bump map."); }};
constexpr Conditions<M> needs_occlusion{
    is_pbr, [](const M& m) { return when(m.occlusion_map.empty(), "There is no occlusion map."); }};
constexpr Reason no_glass = "Transmission is 0, so there is no glass.";
constexpr Conditions<M> needs_glass{is_pbr, [](const M& m) { return when(m.transmission == 0, no_glass); }};
constexpr Conditions<M> needs_coat{is_pbr, [](const M& m) { return when(m.clearcoat == 0, "The clear coat is 0."); }};
constexpr Conditions<M> needs_sheen{is_pbr,
                                    [](const M& m) { return when(m.sheen_color == Color(0), "The sheen is black."); }};
constexpr Conditions<M> needs_film{is_pbr, [](const M& m) { return when(m.iridescence == 0, "Iridescence is 0."); }};
constexpr Conditions<M> needs_brushing{is_pbr,
                                       [](const M& m) { return when(m.anisotropy_strength == 0, "Anisotropy is 0."); }};

/// Both models have a key `specular`, each with a meaning and a default of its own.
constexpr double M::*specular_member(const M& m, bool in_use) {
  return is_pbr(m) == in_use ? &M::specular_factor : &M::specular;
}

template <bool in_use>
Value load_specular(const PropertyInfo& /*row*/, const M& m) {
  return m.*specular_member(m, in_use);
}

template <bool in_use>
void store_specular(const PropertyInfo& /*row*/, M& m, const Value& value) {
  m.*specular_member(m, in_use) = std::get<double>(value);
}

/// It is the first row, so that all the other keys override it.
Property<M> preset_row() {
  PropertyInfo info{.key = "preset",
                    .label = "Preset",
                    .help = "The library's material to start from, or one of your own. Other keys override it.",
                    .kind = Kind::choice,
                    .effect = Effect::shadows,
                    .optional = true};
  for (const Preset& preset : presets()) info.choices.push_back(preset.name);
  return {std::move(info),
          [](const PropertyInfo& /*row*/, const M& m) { return m.preset.empty() ? Value() : Value(m.preset); },
          [](const PropertyInfo& /*row*/, M& m, const Value& value) {
            const auto* name = std::get_if<std::string>(&value);
            name != nullptr ? start_from_preset(m, *name) : m.preset.clear();
          },
          {},
          &M::preset};
}

// clang-format off
std::vector<Property<M>> base_rows() {
  return {
    preset_row(),
    field<&M::model>({.key = "model", .label = "Model",
        .help = "Phong's sum of terms, glTF's physically based metal and roughness, or the metal or the glass of Ray Tracing in One Weekend.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"phong", "pbr", "fuzzed_mirror", "schlick_glass"}}),
    field<&M::color>({.key = "color", .label = "Colour", .help = "Multiplies the object's colour and the texture.",
        .kind = Kind::color, .limits = unit}),
    field<&M::metallic>({.key = "metallic", .label = "Metallic",
        .help = "At 1 the surface is a metal, whose colour tints its reflections.",
        .effect = Effect::shadows, .limits = unit}, only_pbr),
    field<&M::roughness>({.key = "roughness", .label = "Roughness",
        .help = "At 0 reflections are sharp; at 1 they spread all round.",
        .limits = unit}, only_pbr),
    field<&M::edge_radius>({.key = "edge_radius", .label = "Round edges",
        .help = "Shades sharp edges as if they were rounded to this radius, in world units, so that they catch the light.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 0.04}, .spread = Spread::length}),
    field<&M::ambient>({.key = "ambient", .label = "Ambient", .help = "How much ambient and hemisphere light the surface shows.",
        .limits = coefficient}, only_phong),
    field<&M::diffuse>({.key = "diffuse", .label = "Diffuse", .help = "How much light the surface scatters evenly (Lambert's N.L).",
        .limits = coefficient}, only_phong),
    {{.key = "specular", .label = "Specular",
        .help = "How bright the highlight is. Under pbr it starts at 1, and scales what all but metals reflect.", .limits = coefficient},
        load_specular<true>, store_specular<true>, phong_or_pbr},
    field<&M::shininess>({.key = "shininess", .label = "Shininess", .help = "The highlight's exponent: higher is smaller and sharper.",
        .limits = coefficient, .slider = {1, 512}, .spread = Spread::logarithmic}, needs_highlight),
    field<&M::highlight>({.key = "highlight", .label = "Highlight", .help = "Phong uses R.V; Blinn uses N.H, which spreads wider.",
        .kind = Kind::choice, .choices = {"phong", "blinn"}}, needs_highlight),
    field<&M::emission>({.key = "emission", .label = "Emission",
        .help = "The surface's own glow. It lights the scene under radiosity, photons and path.",
        .kind = Kind::color, .limits = coefficient}),
    field<&M::emission_sides>({.key = "emission_sides", .label = "Glows on",
        .help = "Front makes only the outside glow: the side from which a face's corners run counter-clockwise.",
        .kind = Kind::choice, .choices = {"both", "front"}},
        {.idle = [](const M& m) { return when(m.emission == Color(0), "The emission is 0, so nothing glows."); }}),
    field<&M::reflection>({.key = "reflection", .label = "Reflection", .help = "The share of the surface that is a mirror.", .limits = unit},
        only_phong),
    field<&M::transmission>({.key = "transmission", .label = "Transmission", .help = "The share of the rest that is glass.",
        .effect = Effect::shadows, .limits = unit}, phong_or_pbr),
    field<&M::ior>({.key = "ior", .label = "IOR", .help = "The glass's index of refraction: 1.33 for water, 2.42 for diamond.",
        .limits = {0.01, 1000}, .slider = {1, 2.5}},
        {[](const M& m) { return !is_fuzzed(m); }, [](const M& m) { return when(is_phong(m) && m.transmission == 0, no_glass); }}),
    field<&M::fuzz>({.key = "fuzz", .label = "Fuzz", .help = "The length of the random vector that a fuzzed mirror adds to its reflected ray.",
        .limits = unit}, {is_fuzzed}),
    field<&M::fuzz_within>({.key = "fuzz_within", .label = "In the ball",
        .help = "Draws that vector from within the ball, as the book did before version 4.0, and not from its surface.",
        .kind = Kind::toggle}, needs_fuzz),
    field<&M::angle_outside>({.key = "angle_outside", .label = "Outer angle",
        .help = "Gives Schlick's formula the angle outside the glass, as The Ray Tracer Challenge does, and not that of the ray which arrives.",
        .kind = Kind::toggle}, {[](const M& m) { return m.model == MaterialModel::schlick_glass; }}),
    field<&M::texture>({.key = "texture", .label = "Texture", .help = "A picture, read as sRGB, that multiplies the colour.",
        .kind = Kind::file, .effect = Effect::visibility, .encoding = Encoding::srgb}),
    field<&M::texture_scale>({.key = "texture_scale", .label = "Repeats", .help = "How often the maps and the checker repeat.",
        .kind = Kind::pair, .effect = Effect::visibility, .limits = {-1e6, 1e6}, .slider = {0, 8}}),
    field<&M::alpha>({.key = "alpha", .label = "Alpha", .help = "Whether alpha cuts holes, fades the surface, or does nothing.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"cutout", "blend", "opaque"}}, needs_texture),
    field<&M::alpha_cutoff>({.key = "alpha_cutoff", .label = "Cut-off", .help = "A cut-out has holes where alpha is below this.",
        .effect = Effect::visibility, .limits = unit}, needs_texture),
    field<&M::opacity>({.key = "opacity", .label = "Opacity",
        .help = "Multiplies the alpha of the texture and of a mesh's points.",
        .effect = Effect::visibility, .limits = unit}),
    field<&M::opacity_map>({.key = "opacity_map", .label = "Opacity map",
        .help = "A grey picture that multiplies the opacity: black makes holes.", .kind = Kind::file, .effect = Effect::visibility}),
    field<&M::sides>({.key = "sides", .label = "Sides",
        .help = "With front, camera rays pass through the back of the surface.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"both", "front"}}),
    field<&M::vertex_blend>({.key = "vertex_blend", .label = "Vertex blend",
        .help = "Whether the colours of a mesh's points are blended across a face as light, or as sRGB levels.",
        .kind = Kind::choice, .choices = {"linear", "srgb"}}),
    nested_field<&M::checker, &Checker::color>({.key = "checker.color", .label = "Checker",
        .help = "The colour of every other square of a checker.", .kind = Kind::color, .limits = unit}),
    nested_field<&M::checker, &Checker::size>({.key = "checker.size", .label = "Checker size",
        .help = "The side of a square, in texture coordinates.",
        .limits = {1e-6, 1e9}, .slider = {0.01, 4}, .spread = Spread::logarithmic}),
    nested_field<&M::pattern, &Pattern::type>({.key = "pattern.type", .label = "Pattern",
        .help = "A second colour that fills the object's own space: stripes or a gradient along x, rings about up, a checker of cubes, the figure of wood or stone, or a Perlin texture of The Next Week.",
        .kind = Kind::choice, .choices = {"stripe", "ring", "gradient", "checker", "wood", "marble", "speckle", "noise", "turbulence", "veins"}}),
    nested_field<&M::pattern, &Pattern::color>({.key = "pattern.color", .label = "Pattern colour",
        .help = "The pattern's second colour.", .kind = Kind::color, .limits = unit}),
    nested_field<&M::pattern, &Pattern::size>({.key = "pattern.size", .label = "Pattern size",
        .help = "The width of a stripe, a ring, a ramp, a cube or a grain, before the object's transform. 0 fits it to the object.",
        .limits = {0, 1e9}, .slider = {0.01, 4}, .spread = Spread::logarithmic}),
    nested_field<&M::pattern, &Pattern::in_world>({.key = "pattern.in_world", .label = "In the world",
        .help = "Lays a pattern that has a size in the world's space, so that it stays where it is when the object moves.",
        .kind = Kind::toggle}),
    nested_field<&M::pattern, &Pattern::filter>({.key = "pattern.filter", .label = "Pattern filter",
        .help = "Linear averages it over each pixel. Nearest looks it up at one point, as a simple ray tracer does.",
        .kind = Kind::choice, .choices = {"linear", "nearest"}}),
    field<&M::emission_map>({.key = "emission_map", .label = "Emission map", .help = "A picture, read as sRGB, that multiplies the emission.",
        .kind = Kind::file, .encoding = Encoding::srgb}),
    field<&M::normal_map>({.key = "normal_map", .label = "Normal map", .help = "A picture of normals. Green is up, as in glTF.",
        .kind = Kind::file, .effect = Effect::shadows}),
    field<&M::normal_scale>({.key = "normal_scale", .label = "Normal scale",
        .help = "Multiplies the slopes of the normal map.",
        .effect = Effect::shadows, .limits = {-1e6, 1e6}, .slider = {0, 2}}, needs_normals),
    field<&M::bump_map>({.key = "bump_map", .label = "Bump map", .help = "A picture of heights, from black to white.",
        .kind = Kind::file, .effect = Effect::shadows}),
    field<&M::bump_height>({.key = "bump_height", .label = "Bump height", .help = "How far white stands above black, in world units. Below 0 it is sunk.",
        .effect = Effect::shadows, .slider = {0, 0.05}, .spread = Spread::length}, needs_bumps),
    field<&M::bump_shadows>({.key = "bump_shadows", .label = "Bump shadows", .help = "Whether the bumps cast shadows on their own surface.",
        .kind = Kind::toggle}, needs_bumps),
    field<&M::unlit>({.key = "unlit", .label = "Unlit",
        .help = "Shows the colour as it is, whatever the lights.",
        .kind = Kind::toggle}, only_pbr),
    field<&M::metallic_map>({.key = "metallic_map", .label = "Metallic map",
        .help = "A picture whose blue multiplies metallic.",
        .kind = Kind::file}, only_pbr),
    field<&M::roughness_map>({.key = "roughness_map", .label = "Roughness map",
        .help = "A picture whose green multiplies the roughness.",
        .kind = Kind::file}, only_pbr),
    field<&M::occlusion_map>({.key = "occlusion_map", .label = "Occlusion map",
        .help = "A picture whose red dims the light from all around, in creases that the mesh lacks.",
        .kind = Kind::file}, only_pbr),
    field<&M::occlusion_strength>({.key = "occlusion_strength", .label = "Occlusion",
        .help = "How much the occlusion map counts.",
        .limits = unit}, needs_occlusion),
    field<&M::specular_map>({.key = "specular_map", .label = "Specular map",
        .help = "A picture whose alpha multiplies specular.",
        .kind = Kind::file}, only_pbr),
    field<&M::specular_color>({.key = "specular_color", .label = "Specular colour",
        .help = "Tints what a surface that is no metal reflects head on.",
        .kind = Kind::color, .limits = coefficient}, only_pbr),
    field<&M::specular_color_map>({.key = "specular_color_map", .label = "Specular colour map",
        .help = "A picture, read as sRGB, that multiplies the specular colour.",
        .kind = Kind::file, .encoding = Encoding::srgb}, only_pbr),
    field<&M::transmission_map>({.key = "transmission_map", .label = "Transmission map",
        .help = "A picture whose red multiplies the transmission.",
        .kind = Kind::file, .effect = Effect::shadows}, needs_glass),
    field<&M::thickness>({.key = "thickness", .label = "Thickness",
        .help = "At 0 the glass is a thin wall. Above 0 it is solid, and bends light.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 1}, .spread = Spread::length}, needs_glass),
    field<&M::attenuation_color>({.key = "attenuation_color", .label = "Attenuation",
        .help = "What is left of white light after the attenuation distance in solid glass.",
        .kind = Kind::color, .effect = Effect::shadows, .limits = unit}, needs_glass),
    field<&M::attenuation_distance>({.key = "attenuation_distance", .label = "Attenuation distance",
        .help = "How far light goes in solid glass until it has the attenuation colour; endless if left out. 0 is the solid's shortest side.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 2}, .spread = Spread::length}, needs_glass),
  };
}

std::vector<Property<M>> layer_rows() {
  return {
    field<&M::clearcoat>({.key = "clearcoat", .label = "Clear coat",
        .help = "How much of a layer of varnish lies on top.",
        .limits = unit}, only_pbr),
    field<&M::clearcoat_map>({.key = "clearcoat_map", .label = "Coat map",
        .help = "A picture whose red multiplies the clear coat.",
        .kind = Kind::file}, needs_coat),
    field<&M::clearcoat_roughness>({.key = "clearcoat_roughness", .label = "Coat roughness",
        .help = "The roughness of the varnish.",
        .limits = unit}, needs_coat),
    field<&M::clearcoat_roughness_map>({.key = "clearcoat_roughness_map", .label = "Coat roughness map",
        .help = "A picture whose green multiplies the coat's roughness.",
        .kind = Kind::file}, needs_coat),
    field<&M::clearcoat_normal_map>({.key = "clearcoat_normal_map", .label = "Coat normal map",
        .help = "A picture of the varnish's own normals.",
        .kind = Kind::file}, needs_coat),
    field<&M::clearcoat_normal_scale>({.key = "clearcoat_normal_scale", .label = "Coat normal scale",
        .help = "Multiplies the slopes of the coat's normal map.",
        .limits = {-1e6, 1e6}, .slider = {0, 2}}, needs_coat),
    field<&M::sheen_color>({.key = "sheen_color", .label = "Sheen",
        .help = "The soft shine of cloth, strongest at its rim.",
        .kind = Kind::color, .limits = unit}, only_pbr),
    field<&M::sheen_color_map>({.key = "sheen_color_map", .label = "Sheen map",
        .help = "A picture, read as sRGB, that multiplies the sheen.",
        .kind = Kind::file, .encoding = Encoding::srgb}, needs_sheen),
    field<&M::sheen_roughness>({.key = "sheen_roughness", .label = "Sheen roughness",
        .help = "How far the sheen spreads from the rim.",
        .limits = unit}, needs_sheen),
    field<&M::sheen_roughness_map>({.key = "sheen_roughness_map", .label = "Sheen roughness map",
        .help = "A picture whose alpha multiplies the sheen's roughness.",
        .kind = Kind::file}, needs_sheen),
    field<&M::iridescence>({.key = "iridescence", .label = "Iridescence",
        .help = "How much of a thin film, as on a soap bubble, colours the reflections.",
        .limits = unit}, only_pbr),
    field<&M::iridescence_map>({.key = "iridescence_map", .label = "Iridescence map",
        .help = "A picture whose red multiplies the iridescence.",
        .kind = Kind::file}, needs_film),
    field<&M::iridescence_ior>({.key = "iridescence_ior", .label = "Film IOR",
        .help = "The film's index of refraction.",
        .limits = {1, 100}, .slider = {1, 2.5}}, needs_film),
    field<&M::iridescence_thickness_minimum>({.key = "iridescence_thickness_minimum", .label = "Film minimum",
        .help = "The film's thickness in nanometres where its map is black.",
        .limits = {0, 1e6}, .slider = {0, 1200}}, needs_film),
    field<&M::iridescence_thickness_maximum>({.key = "iridescence_thickness_maximum", .label = "Film maximum",
        .help = "The film's thickness in nanometres where its map is white, or if it has none.",
        .limits = {0, 1e6}, .slider = {0, 1200}}, needs_film),
    field<&M::iridescence_thickness_map>({.key = "iridescence_thickness_map", .label = "Film map",
        .help = "A picture whose green chooses between the film's two thicknesses.",
        .kind = Kind::file}, needs_film),
    field<&M::anisotropy_strength>({.key = "anisotropy_strength", .label = "Anisotropy",
        .help = "Stretches the highlight along the tangent, as on brushed metal.",
        .limits = unit}, only_pbr),
    field<&M::anisotropy_rotation>({.key = "anisotropy_rotation", .label = "Anisotropy angle",
        .help = "Turns the direction of the stretch, in degrees counter-clockwise from the tangent.",
        .slider = full_turn}, needs_brushing),
    field<&M::anisotropy_map>({.key = "anisotropy_map", .label = "Anisotropy map",
        .help = "A picture whose red and green give the direction, and whose blue multiplies the strength.",
        .kind = Kind::file}, needs_brushing),
    {{.key = "other_specular", .label = "Other specular",
        .help = "The value that specular has under the other model, kept for a switch.", .limits = coefficient},
        load_specular<false>, store_specular<false>, {.applies = [](const M& /*any*/) { return false; }}},
  };
}

}  // namespace

template <>
const std::vector<Property<Material>>& properties() {
  static const std::vector<Property<M>> table = [] {
    std::vector<Property<M>> all = base_rows();
    std::ranges::move(layer_rows(), std::back_inserter(all));
    std::ranges::move(textbook_rows(), std::back_inserter(all));
    return all;
  }();
  return table;
}

template <>
const std::vector<Property<Mapping>>& properties() {
  constexpr Effect effect = Effect::visibility;
  static const std::vector<Property<Mapping>> table{
    field<&Mapping::projection>({.key = "projection", .label = "Projection",
        .help = "By the surface's own coordinates, or from the six sides of a box, which needs none.",
        .kind = Kind::choice, .effect = effect, .choices = {"uv", "box"}}),
    field<&Mapping::size>({.key = "size", .label = "Size", .help = "The side of one repeat under box projection, in the object's units.",
        .effect = effect, .limits = positive, .slider = {0.02, 4}, .spread = Spread::length},
        {.idle = [](const Mapping& m) { return when(m.projection != MapProjection::box, "It is not a box projection."); }}),
    field<&Mapping::uv_set>({.key = "uv_set", .label = "UV set", .help = "Which of a mesh's two sets of texture coordinates the map uses.",
        .kind = Kind::integer, .effect = effect, .limits = {0, 1}}),
    field<&Mapping::scale>({.key = "scale", .label = "Scale", .help = "Multiplies the coordinates. This comes first.",
        .kind = Kind::pair, .effect = effect, .limits = {-1e6, 1e6}, .slider = {0, 8}}),
    field<&Mapping::rotation>({.key = "rotation", .label = "Rotation", .help = "Then turns them counter-clockwise about (0, 0), with v upwards.",
        .effect = effect, .slider = full_turn}),
    field<&Mapping::offset>({.key = "offset", .label = "Offset", .help = "Is added to them last.",
        .kind = Kind::pair, .effect = effect, .limits = {-1e6, 1e6}}),
    field<&Mapping::wrap_u>({.key = "wrap_u", .label = "Wrap u", .help = "What lies beyond the picture's left and right edges.",
        .kind = Kind::choice, .effect = effect, .choices = {"repeat", "clamp", "mirror"}}),
    field<&Mapping::wrap_v>({.key = "wrap_v", .label = "Wrap v", .help = "What lies beyond its top and bottom.",
        .kind = Kind::choice, .effect = effect, .choices = {"repeat", "clamp", "mirror"}}),
    field<&Mapping::filter>({.key = "filter", .label = "Filter", .help = "Nearest shows texels as sharp squares.",
        .kind = Kind::choice, .effect = effect, .choices = {"linear", "nearest"}}),
  };
  return table;
}
// clang-format on

}  // namespace raydial::schema
