// Every key of a scene file, declared once. Those of materials are in material_properties.cpp.
#include "scene/camera.hpp"
#include "scene/groups.hpp"
#include "scene/schema/field.hpp"

namespace raydial::schema {
namespace {

using namespace rows;

template <LightType... types>
constexpr Conditions<Light> only_lights{[](const Light& light) { return ((light.type == types) || ...); }};

template <Shape... shapes>
constexpr Conditions<Object> only_shapes{[](const Object& object) { return ((object.shape == shapes) || ...); }};

constexpr Conditions<Object> has_surface{[](const Object& object) { return !is_group(object.shape); }};
constexpr Conditions<World> needs_floor{
    .idle = [](const World& world) { return when(world.floor == Floor::none, "There is no floor."); }};
constexpr Conditions<Camera> not_aimed{[](const Camera& camera) { return !camera.look_at; }};

/// Another way to give the field of view. It always reads as left out, so that only `fov` is compared and saved.
Property<Camera> focal_length_row(PropertyInfo info) {
  info.optional = true;
  return {std::move(info),
          [](const PropertyInfo& /*self*/, const Camera& /*camera*/) { return Value(); },
          [](const PropertyInfo& /*self*/, Camera& camera, const Value& value) {
            if (const double* millimetres = std::get_if<double>(&value)) set_focal_length(camera, *millimetres);
          },
          {}};
}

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
    field<&World::sky>({.key = "sky", .label = "Sky", .help = "The background straight up. It lights only through an environment light with no file.",
        .kind = Kind::color, .limits = coefficient}),
    field<&World::ground>({.key = "ground", .label = "Ground",
        .help = "The background straight down; the same as the sky if left out.",
        .kind = Kind::color, .limits = coefficient}),
    field<&World::background>({.key = "background", .label = "Background",
        .help = "What lies behind everything: sky and ground, the environment light sharp or blurred, or nothing.",
        .kind = Kind::choice, .effect = Effect::visibility, .choices = {"gradient", "environment", "blurred", "transparent"}}),
    field<&World::floor>({.key = "floor", .label = "Floor",
        .help = "Shadow puts an unseen floor under the lowest point, which shows only the shadows on it. Backdrop is a seen one that curves up behind the subject.",
        .kind = Kind::choice, .effect = Effect::geometry, .choices = {"none", "shadow", "backdrop"}}),
    field<&World::floor_color>({.key = "floor_color", .label = "Colour", .help = "The backdrop's colour.", .kind = Kind::color, .limits = unit},
        {.idle = [](const World& w) { return when(w.floor != Floor::backdrop, "Only a backdrop has a colour."); }}),
    field<&World::shadow_strength>({.key = "shadow_strength", .label = "Shadow", .help = "Multiplies the darkness of the unseen floor's shadow.",
        .limits = {0, 10}, .slider = {0, 2}},
        {.idle = [](const World& w) { return when(w.floor != Floor::shadow, "Only the unseen floor's shadow has a strength."); }}),
    field<&World::shadow_fade>({.key = "shadow_fade", .label = "Fade",
        .help = "Fades the unseen floor's shadow, and any floor's reflection, away from the subject. At 1 little is left but the contact.",
        .limits = unit}, needs_floor),
    field<&World::floor_reflection>({.key = "floor_reflection", .label = "Reflection", .help = "How strongly the floor mirrors the objects.",
        .limits = unit}, needs_floor),
    nested_field<&World::section, &Section::point>({.key = "section.point", .label = "Section point",
        .help = "A point of a plane that cuts the scene open. The cut faces of solids are filled.",
        .kind = Kind::vector, .effect = Effect::geometry, .spread = Spread::length}),
    nested_field<&World::section, &Section::normal>({.key = "section.normal", .label = "Section normal",
        .help = "All that lies on this side of the plane is cut away.", .kind = Kind::direction, .effect = Effect::geometry}),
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
        .effect = effect, .slider = full_turn},
        {.idle = [](const Camera& c) { return when(c.upright && c.projection == Projection::perspective, "An upright camera does not lean."); }}),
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
    focal_length_row({.key = "focal_length", .label = "Focal length",
        .help = "Sets fov to that of a lens of so many millimetres, on a film of 36 by 24. Only the fov is kept.",
        .effect = effect, .limits = {0.1, 1e6}, .slider = {10, 300}}),
    field<&Camera::extent>({.key = "extent", .label = "Extent",
        .help = "The length that an orthographic picture spans along the FOV axis.",
        .effect = effect, .limits = positive, .slider = {0.05, 8}, .spread = Spread::length},
        {.idle = [](const Camera& c) { return when(c.projection == Projection::perspective, "A perspective camera has a FOV instead."); }}),
    field<&Camera::aperture>({.key = "aperture", .label = "Aperture", .help = "The lens's radius. Above 0, what is out of focus blurs.",
        .effect = effect, .limits = not_negative, .slider = {0, 0.1}, .spread = Spread::length}),
    field<&Camera::focus>({.key = "focus", .label = "Focus", .help = "The distance in front of the camera that is sharp.",
        .effect = effect, .limits = positive, .slider = {0.05, 6}, .spread = Spread::length},
        {.idle = [](const Camera& c) { return when(c.aperture == 0, "The aperture is 0, so everything is sharp."); }}),
    field<&Camera::upright>({.key = "upright", .label = "Upright",
        .help = "Keeps verticals upright: the lens shifts to look up or down, and the camera stays level.",
        .kind = Kind::toggle, .effect = effect},
        {.idle = [](const Camera& c) { return when(c.projection == Projection::orthographic, "Orthographic verticals never converge."); }}),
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
const std::vector<Property<Look>>& properties() {
  static const std::vector<Property<Look>> table{
    field<&Look::name>({.key = "name", .label = "Name", .help = "What the look is called.", .kind = Kind::text, .effect = Effect::none}),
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
        .kind = Kind::integer, .effect = Effect::none, .limits = {1, limits::samples}, .slider = {1, 4096},
        .spread = Spread::logarithmic}),
    field<&R::wireframe>({.key = "wireframe", .label = "Wireframe", .help = "Draws the edges of meshes over any view.",
        .kind = Kind::toggle}),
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
    field<&R::estimator>({.key = "estimator", .label = "Estimator",
        .help = "Fast learns the light of a room, to guide paths and end them early, and blurs caustics at first. Plain does neither. Both converge to the same picture.",
        .kind = Kind::choice, .choices = {"fast", "plain"}},
        {.idle = [](const R& r) { return when(r.indirect != Indirect::path, "Only path tracing has a choice of estimators."); }}),
    field<&R::occlusion_distance>({.key = "occlusion_distance", .label = "Reach",
        .help = "How far away an object still occludes ambient light; the scene's radius if left out.",
        .effect = Effect::shadows, .limits = positive, .slider = {0.01, 2}, .spread = Spread::length},
        {.idle = [](const R& r) { return when(r.indirect != Indirect::occlusion, "Only occlusion has a reach."); }}),
    field<&R::reveal>({.key = "reveal", .label = "Reveal", .help = "Draws radiosity's patches, or the photons, one by one.", .kind = Kind::toggle},
        {.idle = [](const R& r) { return when(r.indirect != Indirect::radiosity && r.indirect != Indirect::photons, "Only radiosity and photons have anything to reveal."); }}),
    // From here on no sample changes, so the film is kept. `same_film` asks apart whether another time moves anything.
    field<&R::denoise>({.key = "denoise", .label = "Denoise", .help = "Smooths the grain of a picture with few samples.",
        .kind = Kind::toggle, .effect = Effect::none}),
    field<&R::auto_exposure>({.key = "auto_exposure", .label = "Automatic",
        .help = "Meters each picture, as a camera does. The exposure then corrects the result.", .kind = Kind::toggle, .effect = Effect::none}),
    field<&R::exposure>({.key = "exposure", .label = "Exposure", .help = "Brightness in stops: each one doubles it.",
        .effect = Effect::none, .limits = {-64, 64}, .slider = {-5, 5}}),
    field<&R::white_balance>({.key = "white_balance", .label = "Balance",
        .help = "White balance: the colour temperature, in kelvin, of the light that shows as white. Higher makes the picture warmer.",
        .effect = Effect::none, .limits = {1700, 25000}, .slider = {2500, 12000}, .spread = Spread::logarithmic}),
    field<&R::contrast>({.key = "contrast", .label = "Contrast", .help = "Above 1, light and dark move away from middle grey, which stays.",
        .effect = Effect::none, .limits = {0.1, 4}, .slider = {0.5, 2}}),
    field<&R::bloom>({.key = "bloom", .label = "Bloom", .help = "The share of the light that spreads into a glow. None is added.",
        .effect = Effect::none, .limits = unit, .slider = {0, 0.3}}),
    field<&R::transfer>({.key = "transfer", .label = "Transfer",
        .help = "How light becomes levels: the sRGB curve, no gamma, Khronos PBR Neutral (filmic), the ACES fit of three.js, the square root, or AgX.",
        .kind = Kind::choice, .effect = Effect::none, .choices = {"srgb", "linear", "filmic", "aces", "gamma2", "agx"}}),
    field<&R::dither>({.key = "dither", .label = "Dither", .help = "Mixes neighbouring levels, so that a smooth backdrop shows no bands.",
        .kind = Kind::toggle, .effect = Effect::none}),
    field<&R::bit_depth>({.key = "bit_depth", .label = "Bit depth", .help = "The bits in each channel of a PNG file: 8 or 16.",
        .kind = Kind::integer, .effect = Effect::none, .limits = {8, 16}, .slider = {8, 16}, .only_limits = true}),
    field<&R::time>({.key = "time", .label = "Time", .help = "Seconds into the clips that models play. Past its end, a clip starts again.",
        .effect = Effect::none, .limits = not_negative, .slider = {0, 20}}),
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
        .kind = Kind::choice, .effect = Effect::shadows, .choices = {"ambient", "hemisphere", "directional", "point", "spot", "environment", "area", "daylight"}}),
    field<&Light::name>({.key = "name", .label = "Name", .help = "What the light is called.", .kind = Kind::text, .effect = Effect::none}),
    field<&Light::position>({.key = "position", .label = "Position", .help = "Where the light is.",
        .kind = Kind::vector, .effect = Effect::shadows, .spread = Spread::length}, only_lights<point, spot, area>),
    field<&Light::direction>({.key = "direction", .label = "Direction", .help = "The way the light travels.",
        .kind = Kind::direction, .effect = Effect::shadows, .slider = {-1, 1}}, only_lights<directional, spot, area>),
    field<&Light::size>({.key = "size", .label = "Size", .help = "The area's width and height, or a disk's two diameters.",
        .kind = Kind::pair, .effect = Effect::shadows, .limits = positive, .spread = Spread::length}, only_lights<area>),
    field<&Light::shape>({.key = "shape", .label = "Shape", .help = "The outline of the area.",
        .kind = Kind::choice, .effect = Effect::shadows, .choices = {"rectangle", "disk"}}, only_lights<area>),
    field<&Light::seen>({.key = "seen", .label = "Seen", .help = "Whether the camera sees the light itself. Reflections always do.",
        .kind = Kind::toggle}, only_lights<area>),
    field<&Light::time>({.key = "time", .label = "Time", .help = "Solar hours: at 12 the sun is highest.",
        .effect = Effect::shadows, .limits = {0, 24}, .slider = {3, 21}}, only_lights<daylight>),
    field<&Light::day>({.key = "day", .label = "Day", .help = "The day of the year: 80 is in March, 172 in June and 355 in December.",
        .kind = Kind::integer, .effect = Effect::shadows, .limits = {1, 366}, .slider = {1, 365}}, only_lights<daylight>),
    field<&Light::latitude>({.key = "latitude", .label = "Latitude", .help = "Degrees north of the equator; negative to its south.",
        .effect = Effect::shadows, .limits = {-90, 90}, .slider = {-90, 90}}, only_lights<daylight>),
    field<&Light::north>({.key = "north", .label = "North", .help = "Where north lies: degrees from forward about the up axis, by the right-hand rule.",
        .effect = Effect::shadows, .slider = full_turn}, only_lights<daylight>),
    field<&Light::haze>({.key = "haze", .label = "Haze", .help = "The air's turbidity: 2 is very clear, and 10 is milky.",
        .limits = {1, 10}, .slider = {2, 10}}, only_lights<daylight>),
    field<&Light::color>({.key = "color", .label = "Colour", .help = "The light's colour; for a hemisphere, that of its sky.",
        .kind = Kind::color, .limits = coefficient}),
    field<&Light::ground_color>({.key = "ground_color", .label = "Ground", .help = "The colour that arrives from below.",
        .kind = Kind::color, .limits = coefficient}, only_lights<hemisphere>),
    field<&Light::intensity>({.key = "intensity", .label = "Intensity",
        .help = "Multiplies the colour. At 1, a white surface that faces the light shows white; an area light shows white itself.",
        .limits = not_negative, .slider = {0, 2}}),
    field<&Light::falloff>({.key = "falloff", .label = "Falloff", .help = "Square divides the light by the distance squared.",
        .kind = Kind::choice, .choices = {"none", "square"}}, only_lights<point, spot>),
    field<&Light::range>({.key = "range", .label = "Range",
        .help = "The light fades to nothing at this distance; endless if left out.",
        .effect = Effect::shadows, .limits = positive, .slider = {0.05, 8}, .spread = Spread::length}, only_lights<point, spot>),
    field<&Light::radius>({.key = "radius", .label = "Radius",
        .help = "Above 0, shadows are soft. A directional light has this radius at a distance of 1.",
        .effect = Effect::shadows, .limits = not_negative, .slider = {0, 0.5}, .spread = Spread::length},
        only_lights<directional, point, spot>),
    field<&Light::inner_angle>({.key = "inner_angle", .label = "Inner angle", .help = "Within this angle of its axis the spot is at full strength.",
        .effect = Effect::shadows, .limits = {0, 180}, .slider = {0, 90}}, only_lights<spot>),
    field<&Light::outer_angle>({.key = "outer_angle", .label = "Outer angle", .help = "Beyond this angle from its axis the spot is dark.",
        .effect = Effect::shadows, .limits = {0, 180}, .slider = {0, 90}}, only_lights<spot>),
    field<&Light::edge>({.key = "edge", .label = "Edge",
        .help = "How the spot fades between its angles: smoothly, evenly with the angle as in Mitsuba, or by the fourth power as in pbrt 3.",
        .kind = Kind::choice, .choices = {"smooth", "linear", "quartic"}}, only_lights<spot>),
    field<&Light::file>({.key = "file", .label = "File",
        .help = "An equirectangular picture, or \"studio\", \"outdoor\" or \"sunset\"; if left out, the world's sky and ground.",
        .kind = Kind::file, .effect = Effect::shadows}, only_lights<environment>),
    field<&Light::rotation>({.key = "rotation", .label = "Rotation", .help = "Turns an environment about the up axis, or an area about its direction, by the right-hand rule.",
        .effect = Effect::shadows, .slider = full_turn}, only_lights<environment, area>),
    field<&Light::with_camera>({.key = "with_camera", .label = "With camera", .help = "The light turns with the camera, so a turntable has no dark side.",
        .kind = Kind::toggle, .effect = Effect::shadows}),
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
        .choices = {"sphere", "plane", "square", "disk", "cylinder", "cone", "box", "triangle", "mesh", "model", "group",
                    "torus", "union", "intersection", "difference"}}),
    field<&Object::name>({.key = "name", .label = "Name", .help = "What the object is called.", .kind = Kind::text, .effect = effect}),
    field<&Object::parent>({.key = "parent", .label = "Parent", .help = "The name of an object whose transform applies after this one's.",
        .kind = Kind::text, .effect = effect}),
    field<&Object::visible>({.key = "visible", .label = "Visible", .help = "False hides the object and its children.",
        .kind = Kind::toggle, .effect = effect}),
    field<&Object::file>({.key = "file", .label = "File", .help = "The model's file. Objects that name the same one share its meshes.",
        .kind = Kind::file, .effect = effect}, only_shapes<model>),
    field<&Object::allow>({.key = "allow", .label = "Allow", .help = "Folders that the model may read besides its own: [\"../library\"].",
        .kind = Kind::folders, .effect = effect}, only_shapes<model>),
    field<&Object::position>({.key = "position", .label = "Position", .help = "Moves the object, after scaling and rotating it.",
        .kind = Kind::vector, .effect = effect, .spread = Spread::length}),
    field<&Object::rotation>({.key = "rotation", .label = "Rotation",
        .help = "[yaw, pitch, roll], { axis = [x, y, z], angle = a } or { quaternion = [x, y, z, w] }.",
        .kind = Kind::rotation, .effect = effect}),
    field<&Object::scale>({.key = "scale", .label = "Scale", .help = "Stretches the object along its own axes.",
        .kind = Kind::scale, .effect = effect, .slider = {0.01, 4}}),
    field<&Object::radius>({.key = "radius", .label = "Radius", .help = "The distance from the centre or the axis to the rim, or to the middle of a torus's tube.",
        .effect = effect, .limits = positive, .slider = extent, .spread = Spread::length}, only_shapes<sphere, disk, cylinder, cone, torus>),
    field<&Object::tube_radius>({.key = "tube_radius", .label = "Tube radius", .help = "Half the thickness of the ring.",
        .effect = effect, .limits = positive, .slider = {0.005, 0.5}, .spread = Spread::length}, only_shapes<torus>),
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
    field<&Object::part_materials>({.key = "part_materials", .label = "Part materials",
        .help = "Gives single parts of a model one of the scene's materials, by name: { Door = \"red\" }.",
        .kind = Kind::names, .effect = Effect::visibility}, only_shapes<model>),
    field<&Object::hidden>({.key = "hidden", .label = "Hidden", .help = "The parts of a model that are left out: [\"Door\", \"Roof\"].",
        .kind = Kind::name_list, .effect = effect}, only_shapes<model>),
    field<&Object::scene>({.key = "scene", .label = "Scene",
        .help = "One of the scenes in the model's file: its name, or its number from 0. If left out, the one that the file opens with.",
        .kind = Kind::text, .effect = effect}, only_shapes<model>),
    field<&Object::variant>({.key = "variant", .label = "Variant", .help = "The name of one of the model's sets of materials.",
        .kind = Kind::text, .effect = effect}, only_shapes<model>),
    field<&Object::animation>({.key = "animation", .label = "Clip",
        .help = "The clip that the model plays: its name, or its number from 0. If left out, the model stands as its file stores it.",
        .kind = Kind::text, .effect = effect}, only_shapes<model>),
    field<&Object::shading>({.key = "shading", .label = "Shading", .help = "Draws all of a model's own materials by one material model, such as Phong or PBR.",
        .kind = Kind::choice, .effect = effect, .choices = {"phong", "pbr", "fuzzed_mirror", "schlick_glass"}}, only_shapes<model>),
    field<&Object::point_size>({.key = "point_size", .label = "Point size", .help = "The size of a point cloud's points, as a factor on their spacing.",
        .effect = effect, .limits = {0.001, 1000}, .slider = {0.1, 8}, .spread = Spread::logarithmic}, only_shapes<mesh, model>),
    field<&Object::mesh>({.key = "mesh", .label = "Mesh",
        .help = "Many triangles: points (three a triangle unless there are faces), and for each point normals, uvs, colors, second_uvs, tangents and alphas.",
        .kind = Kind::mesh, .effect = effect}, only_shapes<mesh>),
  };
  return table;
}
// clang-format on

}  // namespace raydial::schema
