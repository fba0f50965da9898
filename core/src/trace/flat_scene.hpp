// A scene as the kernels read it: flat arrays of floats, measured from an origin near its subject.
#pragma once

#include <span>
#include "trace/mesh_tree.hpp"

namespace raydial {

enum class Form : std::uint8_t { sphere, ellipsoid, plane, square, disk, cylinder, cone, box, triangle, mesh };

/// In its own space every form has Y up, its centre at the origin and a half-size of 1.
struct Primitive {
  Form form = Form::sphere;
  bool caps = true;
  bool round = false;     ///< Whether `radius` bounds it about its centre or, for cylinders and cones, its axis.
  std::int32_t mesh = 0;  ///< Of `FlatGeometry::meshes`.
  Float3 center;
  float radius = 0;
  Float3x3 rows;        ///< From the world to its own space, once `center` is taken off. A triangle's are its corners.
  Float3 half;          ///< World lengths of its own axes.
  float magnitude = 0;  ///< Of the numbers that its hits are worked out from, and so of their rounding.

  /// Whether it has an inside, in which glass bends rays.
  [[nodiscard]] bool solid() const {
    return caps && form != Form::plane && form != Form::square && form != Form::disk && form != Form::triangle;
  }
};

/// One use of a mesh. The attributes are the `Mesh`'s own arrays, or null.
struct FlatMesh {
  const MeshTree* tree = nullptr;
  Box bounds;        ///< In the world.
  Float3x3 columns;  ///< From its own space to the world.
  std::int32_t face_count = 0;
  const std::int32_t* faces = nullptr;
  const float* points = nullptr;
  const float* normals = nullptr;
  const float* uvs = nullptr;
  const float* colors = nullptr;
};

struct FlatGeometry {
  std::vector<Primitive> primitives;
  std::vector<FlatMesh> meshes;
  std::vector<std::int32_t> planes;  ///< The primitives that are not in the tree.
  RayTree tree;                      ///< With one primitive in each leaf.
};

/// A `Texture`'s texels. Null if there is no map.
struct FlatMap {
  const std::int32_t* texels = nullptr;
  const std::int32_t* level_start = nullptr;
  int width = 0;
  int height = 0;
  int levels = 0;
};

struct FlatMaps {
  FlatMap texture, emission, normal, bump;
  float scale_u = 1;
  float scale_v = 1;
  float alpha_cutoff = 0;  ///< 0 if alpha cuts no holes.
  bool alpha_blends = false;
  float checker_size = 0;  ///< 0 if there is no checker.
  Float3 checker_color;
  float bump_height = 0;
  bool bump_shadows = false;

  [[nodiscard]] bool has_holes() const { return alpha_cutoff > 0 || alpha_blends; }
  [[nodiscard]] bool bends_normals() const { return normal.texels != nullptr || bump.texels != nullptr; }
};

/// Floats only, so that the kernels can gather any of them by index.
struct FlatMaterial {
  float ambient;  ///< Like `diffuse`, less the shares of mirror and glass.
  float diffuse;
  float specular;
  float shininess;
  float blinn;  ///< 1 or 0.
  float mirror;
  float glass;
  float ior;
};

/// How one primitive looks.
struct Look {
  Float3 color;
  Float3 emission;
  std::int32_t material = 0;
  std::int32_t maps = -1;     ///< Of `FlatScene::maps`, if it has any.
  bool see_through = false;   ///< Glass, or holes: it need not stop a shadow ray.
  float emitter_density = 0;  ///< The chance, for each unit of its area, that light sampling picks it.
};

/// A directional, point or spot light.
struct FlatLight {
  Float3 color;  ///< Times the intensity.
  Float3 position;
  Float3 direction;
  float radius = 0;
  float cos_outer = 0;
  float cone_sharpness = 0;  ///< 1 / (cos inner - cos outer).
  bool directional = false;
  bool spot = false;
  bool falls_off = false;
  bool endless = false;  ///< Its shadow rays go on past it: a common slip, which `compare` must be able to draw.
};

/// A colour that runs from `middle - slope` straight down to `middle + slope` straight up.
struct Gradient {
  Float3 middle;
  Float3 slope;
};

/// Which picture the kernels draw. The views of single terms are `light` with the other terms set to 0.
enum class Pass { light, normals, depth, albedo, shadows, primitives };

/// How ambient and hemisphere light arrive.
enum class SkyLight {
  unblocked,
  occluded,  ///< Scaled by the share of directions that are open within `occlusion_distance`.
  traced,    ///< From the open directions themselves.
  cached,    ///< From the radiosity patches.
};

/// A point on an emissive surface, drawn with a chance that follows its light.
struct Emitter {
  Float3 point;
  Float3 normal;
  Float3 weight;  ///< Its emission over the chance of drawing it, for each unit of area.
  float density;  ///< Its primitive's `emitter_density`.
  float clearance;
};

struct FlatScene {
  const FlatGeometry* geometry = nullptr;
  std::vector<Look> looks;
  std::vector<FlatMaterial> materials;
  std::vector<FlatMaps> maps;
  std::vector<FlatLight> lights;
  std::vector<Emitter> emitters;
  Float3 up;
  Gradient background;
  Gradient ambient;  ///< The ambient and hemisphere lights together, by the surface's normal.

  Pass pass = Pass::light;
  SkyLight sky_light = SkyLight::unblocked;
  float occlusion_distance = infinity;
  int bounces = 0;
  int diffuse_bounces = 0;     ///< Rays that scatter from diffuse surfaces are followed this many times.
  bool emitters_only = false;  ///< Scattered rays only look for emission: the photons carry the rest.
  bool indirect_only = false;
  bool shadows = true;
  bool glass_blocks_light = false;

  // What the scene uses at all, so that it pays for nothing else.
  bool has_highlights = false;
  bool has_emission = false;
  bool has_mirrors = false;  ///< Or glass.
  bool has_see_through = false;
  bool has_holes = false;
  bool has_bump_shadows = false;

  [[nodiscard]] bool traces_sky() const {
    return largest(ambient.middle) > 0 && (sky_light == SkyLight::occluded || sky_light == SkyLight::traced);
  }
};

}  // namespace raydial
