// The tree of boxes that rays walk: one over a scene's primitives, and one over each mesh's triangles.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "trace/float3.hpp"

namespace raydial {

/// The boxes of its children lie side by side, so that one ray or beam meets them all at once.
struct alignas(64) TreeNode {
  static constexpr int width = 8;

  std::array<std::array<float, width>, 3> low{}, high{};  ///< By axis, then by child.
  std::array<std::int32_t, width> first{};                ///< A leaf's first item, or else the child's node.
  std::array<std::uint8_t, width> items{};                ///< 0 for a child that is no leaf.
  std::uint8_t children = 0;
};

struct RayTree {
  static constexpr int max_depth = 40;

  std::vector<TreeNode> nodes;      ///< The root comes first. Empty if there are no items.
  std::vector<std::int32_t> items;  ///< In the order of the leaves.
};

/// A tree over the items from 0 to `count`, less those whose box is empty. It builds on the calling thread's task
/// arena, and is the same whatever the number of threads.
RayTree build_ray_tree(std::size_t count, const std::function<Box(std::size_t)>& box_of, int leaf_size);

}  // namespace raydial
