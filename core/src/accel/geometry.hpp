// A scene's objects as primitives in a BVH. It outlasts every edit that moves nothing.
#pragma once

#include <map>

#include "accel/flat_geometry.hpp"
#include "placement/layout.hpp"
#include "scene/assets.hpp"
#include "shapes/surface_points.hpp"

namespace raydial::animation {
struct Pose;
}

namespace raydial::inline accel {

/// Where a primitive came from.
struct Source {
  int object = 0;
  int part = -1;  ///< Of a model.
};

/// A mesh, and the size of its points if it is a point cloud.
using MeshKey = std::pair<const Mesh*, std::optional<double>>;

struct BuiltMesh {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const MeshBvh> bvh;
  Bounds bounds;
};

struct Geometry {
  FlatGeometry flat;
  std::vector<Source> sources;  ///< One for each primitive.
  std::vector<placement::Placement> placements;
  Bounds subject;
  /// Floats are measured from here, so that a small thing far from the world's origin keeps its detail.
  Vec3 origin{0};
  std::map<MeshKey, BuiltMesh> meshes;
  std::map<int, std::shared_ptr<const animation::Pose>> poses;  ///< By object, for those that play a clip.
};

/// Takes the BVHs of meshes that `previous` has already built.
Geometry build_geometry(const Scene& scene, const Geometry* previous);

/// From a primitive's own space to the prepared scene's.
Mat4 primitive_matrix(const Scene& scene, const Geometry& geometry, Source source);

PrimitiveSurface surface_of(const Scene& scene, const Geometry& geometry, const LitRegion& region, int primitive);

}  // namespace raydial::inline accel
