// A scene as plain values. Members carry the names and meanings of the keys in docs/reference/keys.md.
// Colours are linear and angles are degrees. Later versions may add members and enumerators, always at the end.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace raydial {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Color = glm::dvec3;

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

/// Where a thing stands in its file, from 1; 0 if nowhere. It never makes two scenes differ.
struct SourceLine {
  int number = 0;
  bool operator==(const SourceLine& /*other*/) const { return true; }
};

enum class Up { y, z };
enum class Handedness { right, left };
enum class Background { gradient, environment, blurred, transparent };
enum class Floor { none, shadow, backdrop };

/// All that lies on the normal's side is cut away.
struct Section {
  Vec3 point{0};
  Vec3 normal{1, 0, 0};
  bool operator==(const Section&) const = default;
};

struct World {
  Up up = Up::y;
  Handedness handedness = Handedness::right;
  Color sky{0};
  std::optional<Color> ground;  ///< Empty: the same as the sky.
  Background background = Background::gradient;
  Floor floor = Floor::none;
  std::optional<Section> section;
  Color floor_color{1};
  double shadow_strength = 1;
  double shadow_fade = 0;
  double floor_reflection = 0;
  bool operator==(const World&) const = default;
};

enum class Projection { perspective, orthographic };
enum class FovAxis { vertical, horizontal };

struct Camera {
  Vec3 position{0};
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
  std::optional<Vec3> look_at;  ///< Takes the place of yaw and pitch.
  Projection projection = Projection::perspective;
  double fov = 60;
  FovAxis fov_axis = FovAxis::vertical;
  double extent = 4;
  double aperture = 0;
  double focus = 5;
  bool upright = false;  ///< The picture's plane stays vertical and shifts, as an architect's lens does.
  bool operator==(const Camera&) const = default;
};

/// A saved camera. Those with a time, in seconds, are the keys of the camera path.
struct View {
  std::string name;
  Camera camera;
  std::optional<double> time;
  bool operator==(const View&) const = default;
};

enum class RenderView { shaded, normals, depth, albedo, ambient, diffuse, specular, indirect, shadows };
enum class Indirect { none, occlusion, radiosity, photons, path };
enum class Estimator { fast, plain };
enum class Transfer { srgb, linear, filmic, aces, gamma2, agx };

struct RenderSettings {
  Size size{1280, 720};
  int samples = 16;
  RenderView view = RenderView::shaded;
  bool shadows = true;
  Indirect indirect = Indirect::none;
  int bounces = 8;
  std::optional<double> occlusion_distance;  ///< Empty: from the scene's size.
  bool denoise = false;
  double exposure = 0;
  Transfer transfer = Transfer::srgb;
  double fps = 24;
  bool reveal = false;
  bool wireframe = false;
  double time = 0;  ///< Seconds into the models' clips.
  Estimator estimator = Estimator::fast;
  bool auto_exposure = false;
  double white_balance = 6500;
  double contrast = 1;
  double bloom = 0;
  bool dither = false;
  int bit_depth = 8;  ///< Of a PNG file's channels.
  bool operator==(const RenderSettings&) const = default;
};

enum class LightType { ambient, hemisphere, directional, point, spot, environment, area, daylight };
enum class AreaShape { rectangle, disk };
enum class Falloff { none, square };
enum class SpotEdge { smooth, linear, quartic };

struct Light {
  LightType type = LightType::point;
  std::string name;
  Color color{1};
  double intensity = 1;
  Vec3 position{0};
  Vec3 direction{0, -1, 0};
  Falloff falloff = Falloff::none;
  double radius = 0;
  double inner_angle = 20;
  double outer_angle = 30;
  Color ground_color{0};
  SourceLine line;
  std::string file;  ///< A picture, or "studio", "outdoor" or "sunset". Empty: the world's gradient.
  double rotation = 0;
  bool with_camera = false;
  std::optional<double> range;  ///< Empty: endless.
  Vec2 size{2};
  AreaShape shape = AreaShape::rectangle;
  bool seen = false;
  double time = 15;  ///< Solar hours.
  int day = 172;
  double latitude = 48;
  double north = 0;
  double haze = 3;
  SpotEdge edge = SpotEdge::smooth;
  bool operator==(const Light&) const = default;
};

enum class Highlight { phong, blinn };
enum class Alpha { cutout, blend, opaque };

struct Checker {
  Color color{0};
  double size = 0.125;
  bool operator==(const Checker&) const = default;
};

enum class Filter { linear, nearest };
enum class PatternType { stripe, ring, gradient, checker, wood, marble, speckle, noise, turbulence, veins };

/// A second colour that fills the object's own space, so that the object seems carved from it.
struct Pattern {
  PatternType type = PatternType::stripe;
  Color color{0};
  double size = 1;  ///< 0 fits it to the object.
  Filter filter = Filter::linear;
  bool in_world = false;  ///< It fills the world's space instead, if it has a size.
  bool operator==(const Pattern&) const = default;
};

enum class MaterialModel { phong, pbr, fuzzed_mirror, schlick_glass };
enum class Sides { both, front };
enum class Wrap { repeat, clamp, mirror };
enum class VertexBlend { linear, srgb };
enum class MapProjection { uv, box };
enum class Formulas { gltf, textbook };
enum class Facets { ggx, separable_ggx, beckmann };
enum class Substrate { lambert, oren_nayar, burley, ashikhmin, coated, soaked };

/// How a map lies on its surface. Coordinates are scaled, then turned counter-clockwise, then offset; v runs upwards.
struct Mapping {
  int uv_set = 0;
  Vec2 offset{0};
  double rotation = 0;
  Vec2 scale{1};
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Filter filter = Filter::linear;
  MapProjection projection = MapProjection::uv;
  double size = 1;  ///< Of one repeat under box projection, in the object's units.
  bool operator==(const Mapping&) const = default;
};

/// File names are opened as they stand, and an empty one means no map. `load_scene` makes them absolute.
struct Material {
  Color color{1};
  double ambient = 1;
  double diffuse = 1;
  double specular = 0.3;
  double shininess = 32;
  Highlight highlight = Highlight::phong;
  Color emission{0};
  double reflection = 0;
  double transmission = 0;
  double ior = 1.5;
  std::string texture;
  Vec2 texture_scale{1};
  Alpha alpha = Alpha::cutout;
  double alpha_cutoff = 0.5;
  std::optional<Checker> checker;
  std::string emission_map;
  std::string normal_map;
  std::string bump_map;
  double bump_height = 0.05;
  bool bump_shadows = true;
  MaterialModel model = MaterialModel::phong;
  Sides sides = Sides::both;
  double opacity = 1;
  double normal_scale = 1;
  std::map<std::string, Mapping> mappings;  ///< By the map's key, as in "normal_map". The others have the defaults.

  // These count only under `MaterialModel::pbr`.
  bool unlit = false;
  double metallic = 0;
  std::string metallic_map;
  double roughness = 0.5;
  std::string roughness_map;
  std::string occlusion_map;
  double occlusion_strength = 1;
  double specular_factor = 1;  ///< The key `specular` of a PBR material.
  std::string specular_map;
  Color specular_color{1};
  std::string specular_color_map;
  std::string transmission_map;
  double thickness = 0;
  Color attenuation_color{1};
  std::optional<double> attenuation_distance;  ///< Empty: endless. 0: the solid's shortest side.
  double clearcoat = 0;
  std::string clearcoat_map;
  double clearcoat_roughness = 0;
  std::string clearcoat_roughness_map;
  std::string clearcoat_normal_map;
  double clearcoat_normal_scale = 1;
  Color sheen_color{0};
  std::string sheen_color_map;
  double sheen_roughness = 0;
  std::string sheen_roughness_map;
  double iridescence = 0;
  std::string iridescence_map;
  double iridescence_ior = 1.3;
  double iridescence_thickness_minimum = 100;
  double iridescence_thickness_maximum = 400;
  std::string iridescence_thickness_map;
  double anisotropy_strength = 0;
  double anisotropy_rotation = 0;
  std::string anisotropy_map;

  std::optional<Pattern> pattern;  ///< Under every model.
  VertexBlend vertex_blend = VertexBlend::linear;
  std::string preset;  ///< The library's material that this one started from. The members above hold its values.
  double edge_radius = 0;
  Sides emission_sides = Sides::both;

  Formulas formulas = Formulas::gltf;  ///< Of a PBR material. The rest count only under `Formulas::textbook`.
  Facets facets = Facets::ggx;
  Substrate substrate = Substrate::lambert;
  Color metal_ior{0};
  Color metal_extinction{0};
  bool black_back = false;

  std::string opacity_map;  ///< Under every model.

  double fuzz = 0;  ///< Of `MaterialModel::fuzzed_mirror`, like the next.
  bool fuzz_within = false;
  bool angle_outside = false;  ///< Of `MaterialModel::schlick_glass`.
  bool operator==(const Material&) const = default;
};

struct EulerAngles {
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
  bool operator==(const EulerAngles&) const = default;
};

struct AxisAngle {
  Vec3 axis{0, 1, 0};
  double angle = 0;
  bool operator==(const AxisAngle&) const = default;
};

struct Quaternion {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
  bool operator==(const Quaternion&) const = default;
};

/// A rotation keeps the form it was given in, so that saving changes no number.
using Rotation = std::variant<EulerAngles, AxisAngle, Quaternion>;

/// Triangles or, if there are no faces, a point cloud. The attributes of the points are each empty or as long as
/// `points`.
struct Mesh {
  std::vector<glm::vec3> points;
  std::vector<glm::uvec3> faces;  ///< Indices into `points`, counter-clockwise seen from outside.
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec3> colors;
  std::vector<SourceLine> lines;  ///< Empty, or one for each face.
  std::vector<glm::vec2> second_uvs;
  std::vector<glm::vec4> tangents;  ///< Along u. `w * cross(normal, tangent)` points along v.
  std::vector<float> alphas;
};

enum class Shape {
  sphere,
  plane,
  square,
  disk,
  cylinder,
  cone,
  box,
  triangle,
  mesh,
  model,
  group,
  torus,
  union_,  ///< "union" in files. Like the next two, it is a group whose children are its operands.
  intersection,
  difference,
};

struct Object {
  Shape shape = Shape::sphere;
  std::string name;
  std::string parent;
  bool visible = true;
  Vec3 position{0};
  Rotation rotation;
  Vec3 scale{1};
  Color color{1};
  std::string material;  ///< Empty: "default", or a model's own materials.
  double radius = 1;
  double height = 2;
  double side = 2;
  bool caps = true;
  Vec3 size{2};
  std::array<Vec3, 3> points{Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}};
  std::shared_ptr<const Mesh> mesh;
  std::string file;
  std::map<std::string, std::string> materials;
  SourceLine line;
  std::string variant;
  std::optional<MaterialModel> shading;               ///< Takes the place of the `model` of a model's own materials.
  double point_size = 1;                              ///< A factor on the spacing of a point cloud.
  std::string animation;                              ///< A clip's name, or its number from 0. Empty: the stored pose.
  std::set<std::string> hidden;                       ///< Names of parts.
  std::map<std::string, std::string> part_materials;  ///< By the name of a part: one of the scene's materials.
  double tube_radius = 0.25;
  std::set<std::string> allow;  ///< Folders that a model may read besides its own.
  std::string scene;            ///< Of a model with several: its name, or its number from 0. Empty: the file's choice.
  bool operator==(const Object&) const = default;
};

/// A named set of changes to a scene, each as `--set` takes it.
struct Look {
  std::string name;
  std::vector<std::string> set;
  bool operator==(const Look&) const = default;
};

struct Assets;

struct Scene {
  World world;
  Camera camera;
  RenderSettings render;
  std::vector<Light> lights;
  std::map<std::string, Material> materials{{"default", {}}};
  std::vector<Object> objects;
  std::vector<View> views;
  std::string description;
  /// The models and pictures that the scene names, as read by `load_scene` or `load_assets`. Copies share them.
  std::shared_ptr<const Assets> assets;
  std::vector<Look> looks;
};

}  // namespace raydial
