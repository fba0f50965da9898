// One mesh, made ready for rays. All uses of the mesh share it.
#pragma once

#include <memory>
#include <mutex>

#include "accel/inner_balls.hpp"
#include "accel/normal_cones.hpp"
#include "shapes/primitive.hpp"

namespace raydial::inline accel {

/// The space between two parallel planes: where `dot(normal, point)` is from `low` to `high`.
struct Slab {
  Float3 normal;
  float low = -infinity;
  float high = infinity;
};

/// Its items are the mesh's faces, or the points of a mesh that has none. They are listed in `faces`, not in `items`.
struct MeshBvh : Bvh {
  static constexpr int leaf_size = 8;

  /// The pieces of a sliver would each get the whole one's box in a refit, so a mesh that is to bend keeps them whole.
  enum class Slivers { cut, whole };

  /// Builds on the calling thread's task arena.
  explicit MeshBvh(const Mesh& mesh, std::optional<float> radius_of_points = {}, Slivers slivers = Slivers::cut);

  /// Refits the BVH of a mesh that has the same faces, and its points elsewhere.
  MeshBvh(const Mesh& mesh, const MeshBvh& at_rest);

  /// For a point cloud.
  void resize_points(float radius);

  /// A point of a cloud has one corner.
  [[nodiscard]] std::ptrdiff_t corners_per_face() const { return point_radius ? 1 : 3; }
  [[nodiscard]] const float* corners_of(Link leaf) const {
    return corners.data() + 3 * corners_per_face() * leaf.first();
  }

  /// Those of `mesh::facet_normals`, for the mesh that this was built from. They are found when first asked for.
  [[nodiscard]] const std::vector<glm::vec3>& facet_normals(const Mesh& mesh) const;

  std::optional<float> point_radius;
  MeshVertices vertices;
  std::vector<ListedFace> faces;
  /// The faces' coordinates: by leaf, then axis, then corner, then face. A vector may be loaded from any of them.
  std::vector<float> corners;
  /// By node and child, for the leaves. A piece of surface is thin, so most rays that cross its box miss its slab.
  std::vector<std::array<Slab, BvhNode::width>> slabs;
  FaceSums face_sums;
  std::vector<NormalCones> cones;  ///< By node. Empty unless the mesh is closed.
  InnerBalls inner_balls;          ///< None for an open mesh, a small one or a refitted one.

 private:
  /// Leaves `items` filled.
  MeshBvh(Bvh tree, const Mesh& mesh, std::optional<float> radius_of_points);

  struct FacetNormals {
    std::once_flag found;
    std::vector<glm::vec3> normals;
  };
  std::shared_ptr<FacetNormals> facet_normals_ = std::make_shared<FacetNormals>();
};

}  // namespace raydial::inline accel
