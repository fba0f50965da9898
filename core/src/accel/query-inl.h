// Where the answers of a query go.
#pragma once

#include "accel/beam.hpp"
#include "base/prefetch.hpp"
#include "shapes/ray-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Rays {
  int count;  ///< Of packets.
  Packets<Ray> packets;
  Packets<Int> faces;  ///< Where a mesh was hit: in the order of its BVH's leaves.
  Beam beam;           ///< If it has a focus, it holds every ray. Code that refills `packets` must set it.
};

/// Some of the primitives: those whose kind has one of the `wanted` bits. With no kinds, all of them.
struct Subset {
  const std::uint8_t* kinds = nullptr;
  std::uint8_t wanted = 0;
  const std::uint8_t* single_sided = nullptr;  ///< By primitive: the meshes whose back faces are left out.
  const DecalLayers* decals = nullptr;         ///< Only for a `nearest` query.

  [[nodiscard]] bool has(std::int32_t primitive) const { return kinds == nullptr || (kinds[primitive] & wanted) != 0; }
  [[nodiscard]] Sides sides_of(std::int32_t primitive) const {
    return single_sided != nullptr && single_sided[primitive] != 0 ? Sides::front : Sides::both;
  }
};

constexpr std::size_t leaf_bytes = MeshBvh::leaf_size * sizeof(Float3x3);

/// A large BVH is mostly out of the cache, so a child is sent for as soon as it is known to be needed.
template <Query query, class Tree>
HWY_INLINE void prefetch_child(const Tree& bvh, Link link) {
  if (!link.is_leaf()) prefetch<sizeof(BvhNode)>(&bvh.nodes[link.first()]);
  if constexpr (std::is_same_v<Tree, MeshBvh>) {
    if (link.is_leaf()) return prefetch<leaf_bytes>(bvh.corners_of(link));
    if (query == Query::any && !bvh.cones.empty()) prefetch<sizeof(NormalCones)>(&bvh.cones[link.first()]);
  }
}

/// The children of a node that fill one vector.
struct Row {
  std::ptrdiff_t node;
  int first_child;
};

/// Takes a distance as the ray's hit, in the lanes where it counts.
template <Query query>
HWY_INLINE void record(Ray& ray, Float distance, std::int32_t primitive) {
  Mask hit = (distance > ray.near) & (distance < ray.far);
  ray.far = select(hit, query == Query::nearest ? distance : out_of_use, ray.far);
  if constexpr (query == Query::nearest) ray.primitive = select(hit, Int(primitive), ray.primitive);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
