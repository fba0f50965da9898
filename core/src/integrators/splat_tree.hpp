// A binary tree for finding the splats near a point. It is quick to build, since every sample has new photons.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simd/float3.hpp"

namespace raydial::inline integrators {

struct SplatNode {
  Box box;
  std::int32_t first;   ///< A leaf's first item, or the first of two children that lie side by side.
  std::uint16_t count;  ///< A leaf's items; 0 if this is no leaf.
};

struct SplatTree {
  static constexpr int max_depth = 96;

  std::vector<SplatNode> nodes;     ///< The root comes first. Empty if there are no items.
  std::vector<std::int32_t> items;  ///< Indices of the boxes that it was built from.

  /// Calls `visit(position in items)` for the items of every leaf whose box passes `test`. Stops, and returns false, as
  /// soon as `visit` does.
  template <class Test, class Visit>
  [[gnu::always_inline]] bool walk(const Test& test, const Visit& visit) const {
    if (nodes.empty()) return true;
    std::array<std::int32_t, max_depth> stack;
    int size = 0;
    for (std::int32_t index = 0;;) {
      const SplatNode& node = nodes[index];
      if (test(node.box)) {
        if (node.count == 0) {
          stack[size++] = node.first + 1;
          index = node.first;
          continue;
        }
        for (std::int32_t i = node.first; i < node.first + node.count; ++i) {
          if (!visit(i)) return false;
        }
      }
      if (size == 0) return true;
      index = stack[--size];
    }
  }
};

/// Empty boxes are left out. The tree is the same whatever the number of threads.
SplatTree build_splat_tree(std::span<const Box> boxes, int leaf_size);

}  // namespace raydial::inline integrators
