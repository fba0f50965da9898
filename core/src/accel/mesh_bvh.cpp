#include "accel/mesh_bvh.hpp"

#include <span>

#include "accel/slivers.hpp"
#include "base/parallel.hpp"

namespace raydial {
namespace {

constexpr int widest_vector = 16;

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

Float3 float3_of(const glm::vec3& v) { return {v.x, v.y, v.z}; }

Box ball_box(Float3 center, float radius) { return Box::around(center, radius + 0x1p-21F * largest(abs(center))); }

Bvh bvh_of(const Mesh& mesh, std::optional<float> point_radius) {
  if (point_radius) {
    const auto ball = [&](std::size_t i) { return ball_box(float3_of(mesh.points[i]), *point_radius); };
    return build_bvh(mesh.points.size(), ball, MeshBvh::leaf_size);
  }
  const std::vector<FacePiece> pieces = cut_slivers(mesh);
  if (pieces.empty()) {
    return build_bvh(
        mesh.faces.size(), [&](std::size_t face) { return box_of(corners_of(mesh, face)); }, MeshBvh::leaf_size);
  }
  Bvh bvh = build_bvh(
      pieces.size(), [&](std::size_t i) { return pieces[i].box; }, MeshBvh::leaf_size);
  for (std::int32_t& item : bvh.items) item = pieces[item].face;
  return bvh;
}

std::vector<Vertex> vertices_of(const Mesh& mesh) {
  std::vector<Vertex> vertices(mesh.points.size());
  parallel_for(vertices.size(), [&](std::size_t i) {
    const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[i];
    vertices[i] = {float3_of(mesh.points[i]), uv.x, mesh.normals.empty() ? Float3() : float3_of(mesh.normals[i]), uv.y};
  });
  return vertices;
}

}  // namespace

MeshBvh::MeshBvh(const Mesh& mesh, std::optional<float> radius_of_points)
    : Bvh(bvh_of(mesh, radius_of_points)),
      point_radius(radius_of_points),
      vertices(vertices_of(mesh)),
      faces(items.size()),
      corners(3 * corners_per_face() * items.size() + widest_vector),
      slabs(nodes.size()),
      winding(winding_of(mesh)),
      cones(find_normal_cones(mesh, *this, winding)) {
  parallel_for(nodes.size(), [&](std::size_t index) {
    for (int child = 0; child < BvhNode::width; ++child) {
      const Link leaf = nodes[index].links[child];
      std::array<Float3x3, leaf_size> own;
      float* numbers = corners.data() + 3 * corners_per_face() * leaf.first();
      for (int k = 0; k < leaf.items(); ++k) {
        const std::int32_t item = items[leaf.first() + k];
        const glm::ivec3 face = point_radius ? glm::ivec3(item) : glm::ivec3(mesh.faces[item]);
        faces[leaf.first() + k] = {{face.x, face.y, face.z}, item};
        own[k] = {vertices[face.x].point, vertices[face.y].point, vertices[face.z].point};
        for (int axis = 0, row = 0; axis < 3; ++axis) {
          for (int corner = 0; corner < corners_per_face(); ++corner) {
            numbers[row++ * leaf.items() + k] = own[k][corner][axis];
          }
        }
      }
      slabs[index][child] = slab_of(std::span(own).first(leaf.items()));
    }
  });
  items = std::vector<std::int32_t>();
}

void MeshBvh::resize_points(float radius) {
  point_radius = radius;
  // Children come after their parents.
  std::vector<Box> boxes(nodes.size());
  for (std::size_t index = nodes.size(); index-- > 0;) {
    for (int child = 0; child < nodes[index].children(); ++child) {
      const Link link = nodes[index].links[child];
      Box box = link.is_leaf() ? Box() : boxes[link.first()];
      const float* xs = corners_of(link.is_leaf() ? link : Link::to_node(0));
      for (int k = 0, count = link.items(); k < count; ++k) {
        box.add(ball_box({xs[k], xs[count + k], xs[2 * count + k]}, radius));
      }
      nodes[index].set_box(child, box);
      boxes[index].add(box);
    }
  }
}

}  // namespace raydial
