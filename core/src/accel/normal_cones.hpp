// Which way the parts of a closed mesh face, so that shadow rays can pass over half of it.
#pragma once

#include "accel/bvh.hpp"

namespace raydial {
struct Mesh;
}

namespace raydial::inline accel {

/// Which way the faces of a closed mesh are wound, if they all agree.
enum class Winding { open, outward, inward };

/// Sums over faces. Those of several meshes add up to those of the surface that they make together.
struct FaceSums {
  std::uint64_t edges = 0;  ///< Fingerprints, which cancel if each edge is run along as often one way as the other.
  double volume = 0;

  [[nodiscard]] Winding winding() const {
    return edges != 0 || volume == 0 ? Winding::open : volume < 0 ? Winding::inward : Winding::outward;
  }
};

FaceSums face_sums_of(const Mesh& mesh);

/// For each child of a node, a cone that holds the outward normals of all the faces below it. A unit direction leaves
/// the mesh through every one of them if its dot product with `axis` is above `sine`.
struct alignas(64) NormalCones {
  std::array<std::array<float, BvhNode::width>, 3> axis{};
  std::array<float, BvhNode::width> sine{};
};

/// One for each node and a spare, which wide vectors read into; or none, unless the mesh is closed and its faces are
/// all wound the same way. Builds on the calling thread's task arena.
std::vector<NormalCones> find_normal_cones(const Mesh& mesh, const Bvh& bvh, Winding winding);

}  // namespace raydial::inline accel
