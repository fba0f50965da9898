// One mesh, made ready for rays. All uses of the mesh share it.
#pragma once

#include "trace/normal_cones.hpp"

namespace raydial {

/// The space between two parallel planes: where `dot(normal, point)` is from `low` to `high`.
struct Slab {
  Float3 normal;
  float low = -infinity;
  float high = infinity;
};

/// Its items are the mesh's faces.
struct MeshTree : RayTree {
  static constexpr int leaf_size = 8;
  static constexpr std::ptrdiff_t floats_per_face = 9;

  /// Builds on the calling thread's task arena.
  explicit MeshTree(const Mesh& mesh);

  /// The faces' coordinates: by leaf, then axis, then corner, then face. A vector may be loaded from any of them.
  std::vector<float> corners;
  /// By node and child, for the leaves. A piece of surface is thin, so most rays that cross its box miss its slab.
  std::vector<std::array<Slab, TreeNode::width>> slabs;
  std::vector<NormalCones> cones;  ///< By node. Empty unless the mesh is closed.
};

}  // namespace raydial
