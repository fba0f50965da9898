#include "accel/mesh_bvh.hpp"

#include <algorithm>
#include <span>

#include "accel/slivers.hpp"
#include "base/parallel.hpp"
#include "mesh/facet_normals.hpp"

namespace raydial::inline accel {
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

/// Of a face, or of a cloud's point.
std::function<Box(std::size_t)> item_boxes(const Mesh& mesh, std::optional<float> point_radius) {
  if (!point_radius) return [&mesh](std::size_t face) { return box_of(corners_of(mesh, face)); };
  return [&mesh, radius = *point_radius](std::size_t i) { return ball_box(float3_of(mesh.points[i]), radius); };
}

Bvh refitted(const MeshBvh& old, const std::function<Box(std::size_t)>& box_of_item) {
  Bvh bvh{old.nodes, std::vector<std::int32_t>(old.faces.size())};
  std::ranges::transform(old.faces, bvh.items.begin(), &ListedFace::index);
  refit_bvh(bvh, box_of_item);
  return bvh;
}

Bvh bvh_of(const Mesh& mesh, std::optional<float> point_radius, MeshBvh::Slivers slivers) {
  const bool cuts = !point_radius && slivers == MeshBvh::Slivers::cut;
  const std::vector<FacePiece> pieces = cuts ? cut_slivers(mesh) : std::vector<FacePiece>();
  if (pieces.empty()) {
    return build_bvh(point_radius ? mesh.points.size() : mesh.faces.size(), item_boxes(mesh, point_radius),
                     MeshBvh::leaf_size);
  }
  Bvh bvh = build_bvh(
      pieces.size(), [&](std::size_t i) { return pieces[i].box; }, MeshBvh::leaf_size);
  for (std::int32_t& item : bvh.items) item = pieces[item].face;
  return bvh;
}

MeshVertices vertices_of(const Mesh& mesh) {
  MeshVertices vertices{.has_second_row = !mesh.normals.empty() || !mesh.uvs.empty()};
  const std::size_t rows = vertices.has_second_row ? 2 : 1;
  vertices.rows.resize(rows * mesh.points.size());
  parallel_for(mesh.points.size(), [&](std::size_t i) {
    const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[i];
    vertices.rows[rows * i] = {float3_of(mesh.points[i]), uv.x};
    if (rows == 2) vertices.rows[2 * i + 1] = {mesh.normals.empty() ? Float3() : float3_of(mesh.normals[i]), uv.y};
  });
  return vertices;
}

}  // namespace

MeshBvh::MeshBvh(const Mesh& mesh, std::optional<float> radius_of_points, Slivers slivers)
    : MeshBvh(bvh_of(mesh, radius_of_points, slivers), mesh, radius_of_points) {
  if (!cones.empty()) inner_balls = find_inner_balls(mesh, *this);
  items = std::vector<std::int32_t>();
}

MeshBvh::MeshBvh(const Mesh& mesh, const MeshBvh& at_rest)
    : MeshBvh(refitted(at_rest, item_boxes(mesh, at_rest.point_radius)), mesh, at_rest.point_radius) {
  items = std::vector<std::int32_t>();
}

MeshBvh::MeshBvh(Bvh tree, const Mesh& mesh, std::optional<float> radius_of_points)
    : Bvh(std::move(tree)),
      point_radius(radius_of_points),
      vertices(vertices_of(mesh)),
      faces(items.size()),
      corners(3 * corners_per_face() * items.size() + widest_vector),
      slabs(nodes.size()),
      face_sums(face_sums_of(mesh)),
      cones(find_normal_cones(mesh, *this, face_sums.winding())) {
  parallel_for(nodes.size(), [&](std::size_t index) {
    for (int child = 0; child < BvhNode::width; ++child) {
      const Link leaf = nodes[index].links[child];
      std::array<Float3x3, leaf_size> own;
      float* numbers = corners.data() + 3 * corners_per_face() * leaf.first();
      for (int k = 0; k < leaf.items(); ++k) {
        const std::int32_t item = items[leaf.first() + k];
        const glm::ivec3 face = point_radius ? glm::ivec3(item) : glm::ivec3(mesh.faces[item]);
        faces[leaf.first() + k] = {{face.x, face.y, face.z}, item};
        own[k] = {vertices.point(face.x), vertices.point(face.y), vertices.point(face.z)};
        for (int axis = 0, row = 0; axis < 3; ++axis) {
          for (int corner = 0; corner < corners_per_face(); ++corner) {
            numbers[row++ * leaf.items() + k] = own[k][corner][axis];
          }
        }
      }
      slabs[index][child] = slab_of(std::span(own).first(leaf.items()));
    }
  });
}

const std::vector<glm::vec3>& MeshBvh::facet_normals(const Mesh& mesh) const {
  std::call_once(facet_normals_->found, [&] { facet_normals_->normals = mesh::facet_normals(mesh); });
  return facet_normals_->normals;
}

void MeshBvh::resize_points(float radius) {
  point_radius = radius;
  nodes = refitted(*this, [&](std::size_t i) { return ball_box(vertices.point(i), radius); }).nodes;
}

}  // namespace raydial::inline accel
