// Every key of a scene file, declared once.
#include "scene/field.hpp"

namespace raydial {
namespace {

using Reason = std::string_view;

constexpr Range unit{0, 1};
constexpr Range not_negative{0, limits::magnitude};
constexpr Range positive{1 / limits::magnitude, limits::magnitude};
constexpr Range coefficient{0, 1e6};
constexpr Range full_turn{-180, 180};

constexpr Reason when(bool condition, Reason reason) { return condition ? reason : Reason(); }

template <LightType... types>
constexpr Conditions<Light> only_lights{[](const Light& light) { return ((light.type == types) || ...); }};

template <Shape... shapes>
constexpr Conditions<Object> only_shapes{[](const Object& object) { return ((object.shape == shapes) || ...); }};

constexpr Conditions<Object> has_surface{[](const Object& object) { return object.shape != Shape::group; }};
constexpr Conditions<Camera> not_aimed{[](const Camera& camera) { return !camera.look_at; }};
constexpr Conditions<Material> needs_highlight{
    .idle = [](const Material& m) { return when(m.specular == 0, "Specular is 0, so there is no highlight."); }};
constexpr Conditions<Material> needs_texture{
    .idle = [](const Material& m) { return when(m.texture.empty(), "There is no texture."); }};
constexpr Conditions<Material> needs_bumps{
    .idle = [](const Material& m) { return when(m.bump_map.empty(), "There is no bump map."); }};

}  // namespace

// clang-format off
template <>
const std::vector<Property<Scene>>& properties() {
  static const std::vector<Property<Scene>> table{
    field<&Scene::description>({.key = "description", .label = "Description",
        .help = "A line about the scene, which the window shows over the picture.",
        .kind = Kind::text, .effect = Effect::none}),
  };
  return table;
}

template <>
const std::vector<Property<World>>& properties() {
  static const std::vector<Property<World>> table{
    field<&World::up>({.key = "up", .label = "Up", .help = "The axis that points up.",
        .kind = Kind::choice, .effect = Effect::geometry, .choices = {"y", "z"}}),
    field<&World::handedness>({.key = "handedness", .label = "Handedness",
        .help = "Left mirrors the picture, as a left-handed renderer draws the same numbers.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"right", "left"}}),
    field<&World::sky>({.key = "sky", .label = "Sky", .help = "The background straight up. It is seen, but lights nothing.",
        .kind = Kind::color, .limits = coefficient}),
    field<&World::ground>({.key = "ground", .label = "Ground",
        .help = "The background straight down; the same as the sky if left out.",
        .kind = Kind::color, .limits = coefficient}),
  };
  return table;
}

template <>
const std::vector<Property<Camera>>& properties() {
  constexpr Effect effect = Effect::visibility;
  static const std::vector<Property<Camera>> table{
    field<&Camera::position>({.key = "position", .label = "Position", .help = "Where the camera stands.",
        .kind = Kind::vector, .effect = effect, .spread = Spread::length}),
    field<&Camera::yaw>({.key = "yaw", .label = "Yaw", .help = "Turns the camera about the up axis. Positive turns left.",
        .effect = effect, .slider = full_turn}, not_aimed),
    field<&Camera::pitch>({.key = "pitch", .label = "Pitch", .help = "Tilts the camera. Positive looks up.",
        .effect = effect, .slider = {-90, 90}}, not_aimed),
    field<&Camera::roll>({.key = "roll", .label = "Roll", .help = "Leans the camera. Positive leans its top to its right.",
        .effect = effect, .slider = full_turn}),
    field<&Camera::look_at>({.key = "look_at", .label = "Look at", .help = "A point to aim at, in place of yaw and pitch.",
        .kind = Kind::vector, .effect = effect, .spread = Spread::length}),
    field<&Camera::projection>({.key = "projection", .label = "Projection",
        .help = "Perspective rays fan out from one point; orthographic rays run side by side.",
        .kind = Kind::choice, .effect = effect, .choices = {"perspective", "orthographic"}}),
    field<&Camera::fov>({.key = "fov", .label = "FOV", .help = "The field of view: the angle that the picture spans along the FOV axis.",
        .effect = effect, .limits = {0.001, 179.9}, .slider = {5, 150}},
        {.idle = [](const Camera& c) { return when(c.projection == Projection::orthographic, "An orthographic camera has an extent instead."); }}),
    field<&Camera::fov_axis>({.key = "fov_axis", .label = "FOV axis", .help = "The side of the picture that FOV and extent measure.",
        .kind = Kind::choice, .effect = effect, .choices = {"vertical", "horizontal"}}),
    field<&Camera::extent>({.key = "extent", .label = "Extent",
        .help = "The length that an orthographic picture spans along the FOV axis.",
        .effect = effect, .limits = positive, .slider = {0.05, 8}, .spread = Spread::length},
        {.idle = [](const Camera& c) { return when(c.projection == Projection::perspective, "A perspective camera has a FOV instead."); }}),
    field<&Camera::aperture>({.key = "aperture", .label = "Aperture", .help = "The lens's radius. Above 0, what is out of focus blurs.",
        .effect = effect, .limits = not_negative, .slider = {0, 0.1}, .spread = Spread::length}),
    field<&Camera::focus>({.key = "focus", .label = "Focus", .help = "The distance in front of the camera that is sharp.",
        .effect = effect, .limits = positive, .slider = {0.05, 6}, .spread = Spread::length},
        {.idle = [](const Camera& c) { return when(c.aperture == 0, "The aperture is 0, so everything is sharp."); }}),
  };
  return table;
}

template <>
const std::vector<Property<View>>& properties() {
  static const std::vector<Property<View>> table{
    field<&View::name>({.key = "name", .label = "Name", .help = "What the view is called.", .kind = Kind::text, .effect = Effect::none}),
    field<&View::time>({.key = "time", .label = "Time", .help = "Seconds. Views with a time are the keys of the camera path.",
        .effect = Effect::none, .limits = {0, 86400}, .slider = {0, 20}}),
  };
  return table;
}

template <>
const std::vector<Property<RenderSettings>>& properties() {
  using R = RenderSettings;
  static const std::vector<Property<R>> table{
    field<&R::size>({.key = "size", .label = "Size", .help = "Width and height of a rendered file, in pixels.",
        .kind = Kind::size, .effect = Effect::none, .limits = {1, limits::picture_side}}),
    field<&R::samples>({.key = "samples", .label = "Samples",
        .help = "Rays in each pixel, averaged. The first goes through its centre.",
        .kind = Kind::integer, .limits = {1, limits::samples}, .slider = {1, 4096}, .spread = Spread::logarithmic}),
    field<&R::view>({.key = "view", .label = "View", .help = "The finished picture, or one ingredient of it.",
        .kind = Kind::choice,
        .choices = {"shaded", "normals", "depth", "albedo", "ambient", "diffuse", "specular", "indirect", "shadows"}}),
    field<&R::shadows>({.key = "shadows", .label = "Shadows", .help = "Whether objects block the lights.",
        .kind = Kind::toggle, .effect = Effect::shadows}),
    field<&R::indirect>({.key = "indirect", .label = "Indirect",
        .help = "Occlusion darkens ambient light in corners. The other three let surfaces light each other.",
        .kind = Kind::choice, .effect = Effect::shadows, .choices = {"none", "occlusion", "radiosity", "photons", "path"}}),
    field<&R::bounces>({.key = "bounces", .label = "Bounces", .help = "How often a ray may go on from mirrors, glass and lit surfaces.",
        .kind = Kind::integer, .limits = {0, limits::bounces}, .slider = {0, 16}}),
    field<&R::occlusion_distance>({.key = "occlusion_distance", .label = "Reach",
        .help = "How far away an object still occludes ambient light; the scene's radius if left out.",
        .effect = Effect::shadows, .limits = positive, .slider = {0.01, 2}, .spread = Spread::length},
        {.idle = [](const R& r) { return when(r.indirect != Indirect::occlusion, "Only occlusion has a reach."); }}),
    field<&R::reveal>({.key = "reveal", .label = "Reveal", .help = "Draws radiosity's patches, or the photons, one by one.", .kind = Kind::toggle},
        {.idle = [](const R& r) { return when(r.indirect != Indirect::radiosity && r.indirect != Indirect::photons, "Only radiosity and photons have anything to reveal."); }}),
    field<&R::denoise>({.key = "denoise", .label = "Denoise", .help = "Smooths the grain of a picture with few samples.", .kind = Kind::toggle}),
    field<&R::exposure>({.key = "exposure", .label = "Exposure", .help = "Brightness in stops: each one doubles it.",
        .limits = {-64, 64}, .slider = {-5, 5}}),
    field<&R::transfer>({.key = "transfer", .label = "Transfer",
        .help = "How light becomes levels: the sRGB curve, no gamma, or Khronos PBR Neutral and then sRGB.",
        .kind = Kind::choice, .choices = {"srgb", "linear", "filmic"}}),
    field<&R::fps>({.key = "fps", .label = "FPS", .help = "Frames a second along the camera path.",
        .effect = Effect::none, .limits = {0.001, 1000}, .slider = {1, 60}}),
  };
  return table;
}

template <>
const std::vector<Property<Light>>& properties() {
  using enum LightType;
  static const std::vector<Property<Light>> table{
    field<&Light::type>({.key = "type", .label = "Type", .help = "The kind of light.",
        .kind = Kind::choice, .effect = Effect::shadows, .choices = {"ambient", "hemisphere", "directional", "point", "spot"}}),
    field<&Light::name>({.key = "name", .label = "Name", .help = "What the light is called.", .kind = Kind::text, .effect = Effect::none}),
    field<&Light::position>({.key = "position", .label = "Position", .help = "Where the light is.",
        .kind = Kind::vector, .effect = Effect::shadows, .spread = Spread::length}, only_lights<point, spot>),
    field<&Light::direction>({.key = "direction", .label = "Direction", .help = "The way the light travels.",
        .kind = Kind::direction, .effect = Effect::shadows, .slider = {-1, 1}}, only_lights<directional, spot>),
    field<&Light::color>({.key = "color", .label = "Colour", .help = "The light's colour; for a hemisphere, that of its sky.",
        .kind = Kind::color, .limits = coefficient}),
    field<&Light::ground_color>({.key = "ground_color", .label = "Ground", .help = "The colour that arrives from below.",
        .kind = Kind::color, .limits = coefficient}, only_lights<hemisphere>),
    field<&Light::intensity>({.key = "intensity", .label = "Intensity",
        .help = "Multiplies the colour. At 1, a white surface that faces the light shows white.",
        .limits = not_negative, .slider = {0, 2}}),
    field<&Light::falloff>({.key = "falloff", .label = "Falloff", .help = "Square divides the light by the distance squared.",
        .kind = Kind::choice, .choices = {"none", "square"}}, only_lights<point, spot>),
    field<&Light::radius>({.key = "radius", .label = "Radius",
        .help = "Above 0, shadows are soft. A directional light has this radius at a distance of 1.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 0.5}, .spread = Spread::length},
        only_lights<directional, point, spot>),
    field<&Light::inner_angle>({.key = "inner_angle", .label = "Inner angle", .help = "Within this angle of its axis the spot is at full strength.",
        .effect = Effect::shadows, .limits = {0, 180}, .slider = {0, 90}}, only_lights<spot>),
    field<&Light::outer_angle>({.key = "outer_angle", .label = "Outer angle", .help = "Beyond this angle from its axis the spot is dark.",
        .effect = Effect::shadows, .limits = {0, 180}, .slider = {0, 90}}, only_lights<spot>),
  };
  return table;
}

template <>
const std::vector<Property<Material>>& properties() {
  using M = Material;
  static const std::vector<Property<M>> table{
    field<&M::color>({.key = "color", .label = "Colour", .help = "Multiplies the object's colour and the texture.",
        .kind = Kind::color, .limits = unit}),
    field<&M::ambient>({.key = "ambient", .label = "Ambient", .help = "How much ambient and hemisphere light the surface shows.",
        .limits = coefficient}),
    field<&M::diffuse>({.key = "diffuse", .label = "Diffuse", .help = "How much light the surface scatters evenly (Lambert's N.L).",
        .limits = coefficient}),
    field<&M::specular>({.key = "specular", .label = "Specular", .help = "How bright the highlight is.", .limits = coefficient}),
    field<&M::shininess>({.key = "shininess", .label = "Shininess", .help = "The highlight's exponent: higher is smaller and sharper.",
        .limits = coefficient, .slider = {1, 512}, .spread = Spread::logarithmic}, needs_highlight),
    field<&M::highlight>({.key = "highlight", .label = "Highlight", .help = "Phong uses R.V; Blinn uses N.H, which spreads wider.",
        .kind = Kind::choice, .choices = {"phong", "blinn"}}, needs_highlight),
    field<&M::emission>({.key = "emission", .label = "Emission",
        .help = "The surface's own glow. It lights the scene under radiosity, photons and path.",
        .kind = Kind::color, .limits = coefficient}),
    field<&M::reflection>({.key = "reflection", .label = "Reflection", .help = "The share of the surface that is a mirror.", .limits = unit}),
    field<&M::transmission>({.key = "transmission", .label = "Transmission", .help = "The share of the rest that is glass.",
        .effect = Effect::shadows, .limits = unit}),
    field<&M::ior>({.key = "ior", .label = "IOR", .help = "The glass's index of refraction: 1.33 for water, 2.42 for diamond.",
        .limits = {0.01, 100}, .slider = {1, 2.5}},
        {.idle = [](const M& m) { return when(m.transmission == 0, "Transmission is 0, so there is no glass."); }}),
    field<&M::texture>({.key = "texture", .label = "Texture", .help = "A picture, read as sRGB, that multiplies the colour.",
        .kind = Kind::file, .effect = Effect::visibility}),
    field<&M::texture_scale>({.key = "texture_scale", .label = "Repeats", .help = "How often the maps and the checker repeat.",
        .kind = Kind::pair, .effect = Effect::visibility, .limits = {-1e6, 1e6}, .slider = {0, 8}}),
    field<&M::alpha>({.key = "alpha", .label = "Alpha", .help = "Whether the texture's alpha cuts holes, fades the surface, or does nothing.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"cutout", "blend", "opaque"}}, needs_texture),
    field<&M::alpha_cutoff>({.key = "alpha_cutoff", .label = "Cut-off", .help = "A cut-out has holes where alpha is below this.",
        .effect = Effect::visibility, .limits = unit}, needs_texture),
    nested_field<&M::checker, &Checker::color>({.key = "checker.color", .label = "Checker",
        .help = "The colour of every other square of a checker.", .kind = Kind::color, .limits = unit}),
    nested_field<&M::checker, &Checker::size>({.key = "checker.size", .label = "Checker size",
        .help = "The side of a square, in texture coordinates.",
        .limits = {1e-6, 1e9}, .slider = {0.01, 4}, .spread = Spread::logarithmic}),
    field<&M::emission_map>({.key = "emission_map", .label = "Emission map", .help = "A picture, read as sRGB, that multiplies the emission.",
        .kind = Kind::file}),
    field<&M::normal_map>({.key = "normal_map", .label = "Normal map", .help = "A picture of normals. Green is up, as in glTF.",
        .kind = Kind::file, .effect = Effect::shadows}),
    field<&M::bump_map>({.key = "bump_map", .label = "Bump map", .help = "A picture of heights, from black to white.",
        .kind = Kind::file, .effect = Effect::shadows}),
    field<&M::bump_height>({.key = "bump_height", .label = "Bump height", .help = "How far white stands above black, in world units.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 0.05}, .spread = Spread::length}, needs_bumps),
    field<&M::bump_shadows>({.key = "bump_shadows", .label = "Bump shadows", .help = "Whether the bumps cast shadows on their own surface.",
        .kind = Kind::toggle}, needs_bumps),
  };
  return table;
}

template <>
const std::vector<Property<Object>>& properties() {
  using enum Shape;
  constexpr Effect effect = Effect::geometry;
  constexpr Range extent{0.01, 2};
  static const std::vector<Property<Object>> table{
    field<&Object::shape>({.key = "shape", .label = "Shape", .help = "The kind of object.", .kind = Kind::choice, .effect = effect,
        .choices = {"sphere", "plane", "square", "disk", "cylinder", "cone", "box", "triangle", "mesh", "model", "group"}}),
    field<&Object::name>({.key = "name", .label = "Name", .help = "What the object is called.", .kind = Kind::text, .effect = effect}),
    field<&Object::parent>({.key = "parent", .label = "Parent", .help = "The name of an object whose transform applies after this one's.",
        .kind = Kind::text, .effect = effect}),
    field<&Object::visible>({.key = "visible", .label = "Visible", .help = "False hides the object and its children.",
        .kind = Kind::toggle, .effect = effect}),
    field<&Object::file>({.key = "file", .label = "File", .help = "The model's file. Objects that name the same one share its meshes.",
        .kind = Kind::file, .effect = effect}, only_shapes<model>),
    field<&Object::position>({.key = "position", .label = "Position", .help = "Moves the object, after scaling and rotating it.",
        .kind = Kind::vector, .effect = effect, .spread = Spread::length}),
    field<&Object::rotation>({.key = "rotation", .label = "Rotation",
        .help = "[yaw, pitch, roll], { axis = [x, y, z], angle = a } or { quaternion = [x, y, z, w] }.",
        .kind = Kind::rotation, .effect = effect}),
    field<&Object::scale>({.key = "scale", .label = "Scale", .help = "Stretches the object along its own axes.",
        .kind = Kind::scale, .effect = effect, .slider = {0.01, 4}}),
    field<&Object::radius>({.key = "radius", .label = "Radius", .help = "The distance from the centre or the axis to the rim.",
        .effect = effect, .limits = positive, .slider = extent, .spread = Spread::length}, only_shapes<sphere, disk, cylinder, cone>),
    field<&Object::height>({.key = "height", .label = "Height", .help = "The length along the up axis.",
        .effect = effect, .limits = positive, .slider = extent, .spread = Spread::length}, only_shapes<cylinder, cone>),
    field<&Object::caps>({.key = "caps", .label = "Caps", .help = "Whether the ends are closed.",
        .kind = Kind::toggle, .effect = effect}, only_shapes<cylinder, cone>),
    field<&Object::side>({.key = "side", .label = "Side", .help = "The length of an edge.",
        .effect = effect, .limits = positive, .slider = extent, .spread = Spread::length}, only_shapes<square>),
    field<&Object::size>({.key = "size", .label = "Size", .help = "The lengths of the edges along x, y and z.",
        .kind = Kind::scale, .effect = effect, .limits = positive, .spread = Spread::length}, only_shapes<box>),
    field<&Object::points>({.key = "points", .label = "Points", .help = "The three corners.",
        .kind = Kind::points, .effect = effect, .spread = Spread::length}, only_shapes<triangle>),
    field<&Object::color>({.key = "color", .label = "Colour", .help = "Multiplies the material's colour.",
        .kind = Kind::color, .limits = unit}, has_surface),
    field<&Object::material>({.key = "material", .label = "Material",
        .help = "The name of a material; if left out, \"default\", or a model's own.", .kind = Kind::text, .effect = Effect::visibility}, has_surface),
    field<&Object::materials>({.key = "materials", .label = "Materials",
        .help = "Replaces a model's own materials with the scene's, by name: { Paint = \"red\" }.",
        .kind = Kind::names, .effect = Effect::visibility}, only_shapes<model>),
    field<&Object::mesh>({.key = "mesh", .label = "Mesh",
        .help = "Many triangles: points (three a triangle unless there are faces), and normals, uvs and colors for each point.",
        .kind = Kind::mesh, .effect = effect}, only_shapes<mesh>),
  };
  return table;
}
// clang-format on

}  // namespace raydial
