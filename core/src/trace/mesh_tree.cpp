#include "trace/mesh_tree.hpp"

#include "base/parallel.hpp"

#include <raydial/scene.hpp>
#include <span>

namespace raydial {
namespace {

constexpr int widest_vector = 16;

Float3x3 corners_of(const Mesh& mesh, std::size_t face) {
  Float3x3 corners;
  for (int i = 0; i < 3; ++i) {
    const glm::vec3& point = mesh.points[mesh.faces[face][i]];
    corners[i] = {point.x, point.y, point.z};
  }
  return corners;
}

/// Grown by a few steps of its floats, so that a ray along a side of the box is inside it.
Box box_of(const Float3x3& corners) {
  const Float3 low = min(min(corners[0], corners[1]), corners[2]);
  const Float3 high = max(max(corners[0], corners[1]), corners[2]);
  const Float3 pad = splat3(0x1p-21F * largest(max(abs(low), abs(high))));
  return {low - pad, high + pad};
}

/// Across the faces' mean normal, however they are wound.
Slab slab_of(std::span<const Float3x3> faces) {
  Float3 sum;
  for (const Float3x3& corners : faces) {
    const Float3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    sum += normal * (dot(normal, sum) < 0 ? -1.0F : 1.0F);
  }
  if (!(largest(abs(sum)) > 1e-30F)) return {};
  Slab slab{sum * (1 / largest(abs(sum))), infinity, -infinity};
  Float3 reach;
  for (const Float3x3& corners : faces) {
    for (const Float3& point : corners) {
      slab.low = std::min(slab.low, dot(slab.normal, point));
      slab.high = std::max(slab.high, dot(slab.normal, point));
      reach = max(reach, abs(point));
    }
  }
  const float pad = 0x1p-19F * largest(reach);
  return {slab.normal, slab.low - pad, slab.high + pad};
}

}  // namespace

MeshTree::MeshTree(const Mesh& mesh)
    : RayTree(build_ray_tree(
          mesh.faces.size(), [&](std::size_t face) { return box_of(corners_of(mesh, face)); }, leaf_size)),
      corners(floats_per_face * items.size() + widest_vector),
      slabs(nodes.size()),
      cones(find_normal_cones(mesh, *this)) {
  parallel_for(nodes.size(), [&](std::size_t index) {
    const TreeNode& node = nodes[index];
    for (int child = 0; child < node.children; ++child) {
      const int count = node.items[child];
      if (count == 0) continue;
      std::array<Float3x3, leaf_size> faces;
      float* leaf = &corners[floats_per_face * node.first[child]];
      for (int k = 0; k < count; ++k) {
        faces[k] = corners_of(mesh, items[node.first[child] + k]);
        for (int row = 0; row < floats_per_face; ++row) leaf[row * count + k] = faces[k][row % 3][row / 3];
      }
      slabs[index][child] = slab_of(std::span(faces).first(count));
    }
  });
}

}  // namespace raydial
