#include "accel/normal_cones.hpp"

#include <bit>
#include <glm/glm.hpp>
#include <numbers>
#include <raydial/scene.hpp>
#include <span>

#include "accel/mesh_bvh.hpp"
#include "base/parallel.hpp"
#include "scene/assets.hpp"

namespace raydial::inline accel {
namespace {

constexpr double right_angle = std::numbers::pi / 2;
constexpr double grazing_sine = 1e-3;  // Faces that a ray grazes are always tried.

/// The same for the same place, since meshes repeat their points along seams. CAD programs write 0 as a speck of
/// rounding that differs from face to face.
std::uint64_t fingerprint(glm::vec3 point, float speck) {
  std::uint64_t bits = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(point[axis]) <= speck) point[axis] = 0;
    bits = (bits + std::bit_cast<std::uint32_t>(point[axis]) + 1) * 0x9E3779B97F4A7C15U;
    bits ^= bits >> 29;
  }
  return bits;
}

struct Cone {
  Vec3 axis{0};
  double angle = right_angle;  ///< No direction leaves through a cone as wide as this.
};

Cone cone_along(const Vec3& direction) {
  const double size = glm::length(direction);
  return size > 0 ? Cone{direction / size, 0} : Cone();
}

Cone cone_around(std::span<const Cone> parts) {
  Vec3 sum(0);
  for (const Cone& part : parts) sum += part.axis;
  Cone cone = cone_along(sum);
  double least_cosine = 1;  // Of the single faces, which are too many for an arc cosine each.
  const auto hold = [&](double cosine, double more) {
    cone.angle = std::max(cone.angle, std::acos(std::clamp(cosine, -1.0, 1.0)) + more);
  };
  for (const Cone& part : parts) {
    const double cosine = glm::dot(cone.axis, part.axis);
    if (part.angle > 0) hold(cosine, part.angle);
    least_cosine = std::min(least_cosine, cosine);
  }
  hold(least_cosine, 0);
  return cone;
}

class ConeFinder {
 public:
  ConeFinder(const Mesh& mesh, const Bvh& bvh, Winding winding, std::span<NormalCones> cones)
      : mesh_(mesh), bvh_(bvh), outward_(winding == Winding::outward ? 1 : -1), cones_(cones) {}

  /// Fills in a node and all below it.
  Cone of_node(std::int32_t index, int depth = 0) const {
    constexpr int shared_levels = 3;
    const BvhNode& node = bvh_.nodes[index];
    std::array<Cone, BvhNode::width> parts;
    const auto find = [&](std::size_t child) {
      const Link link = node.links[child];
      const Cone& cone = parts[child] =
          link.is_leaf() ? of_leaf(link.first(), link.items()) : of_node(link.first(), depth + 1);
      for (int axis = 0; axis < 3; ++axis) cones_[index].axis[axis][child] = static_cast<float>(cone.axis[axis]);
      cones_[index].sine[child] = static_cast<float>(std::sin(std::min(cone.angle, right_angle)) + grazing_sine);
    };
    if (depth < shared_levels) {
      parallel_for(node.children(), find);
    } else {
      for (int child = 0; child < node.children(); ++child) find(child);
    }
    return cone_around(std::span(parts).first(node.children()));
  }

 private:
  [[nodiscard]] Cone of_leaf(std::int32_t first, std::size_t count) const {
    std::array<Cone, MeshBvh::leaf_size> faces;
    for (std::size_t k = 0; k < count; ++k) {
      const auto corner = [&](int i) { return Vec3(mesh_.points[mesh_.faces[bvh_.items[first + k]][i]]); };
      faces[k] = cone_along(outward_ * glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    return cone_around(std::span(faces).first(count));
  }

  const Mesh& mesh_;
  const Bvh& bvh_;
  double outward_;
  std::span<NormalCones> cones_;
};

FaceSums sums_of(const Mesh& mesh, std::span<const glm::uvec3> faces, float speck) {
  std::uint64_t edges = 0;
  double volume = 0;
  for (const glm::uvec3& face : faces) {
    const auto corner = [&](int i) { return mesh.points[face[i]]; };
    const std::array prints{fingerprint(corner(0), speck), fingerprint(corner(1), speck),
                            fingerprint(corner(2), speck)};
    for (int i = 0; i < 3; ++i) {
      edges += prints[i] * (std::rotl(prints[(i + 1) % 3], 32) - std::rotl(prints[(i + 2) % 3], 32));
    }
    volume += glm::determinant(glm::dmat3(corner(0), corner(1), corner(2)));
  }
  return {edges, volume};
}

}  // namespace

FaceSums face_sums_of(const Mesh& mesh) {
  constexpr std::size_t faces_in_part = 8192;  // Fixed, so that the sum does not depend on the threads.
  const auto speck = static_cast<float>(1e-10 * bounds_of(mesh).radius());
  std::vector<FaceSums> parts(1 + mesh.faces.size() / faces_in_part);
  parallel_for(parts.size(), [&](std::size_t part) {
    const auto rest = std::span(mesh.faces).subspan(part * faces_in_part);
    parts[part] = sums_of(mesh, rest.first(std::min(rest.size(), faces_in_part)), speck);
  });
  FaceSums all{0, 0};
  for (const FaceSums& part : parts) all = {all.edges + part.edges, all.volume + part.volume};
  return all;
}

std::vector<NormalCones> find_normal_cones(const Mesh& mesh, const Bvh& bvh, Winding winding) {
  if (winding == Winding::open || bvh.items.size() < mesh.faces.size()) return {};
  std::vector<NormalCones> cones(bvh.nodes.size() + 1);
  ConeFinder(mesh, bvh, winding, cones).of_node(0);
  return cones;
}

}  // namespace raydial::inline accel
