// A binary tree of boxes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trace/float3.hpp"

namespace raydial {

struct BvhNode {
  Box box;
  std::int32_t first;   ///< A leaf's first item, or the first of two children that lie side by side.
  std::uint16_t count;  ///< A leaf's items; 0 if this is no leaf.
  std::uint16_t axis;   ///< The first child is the lower along this.
};

/// For `Bvh::walk`: the order in which something that moves along `heading` meets the children.
inline unsigned reversed_axes(Float3 heading) {
  return (heading.x < 0 ? 1U : 0U) | (heading.y < 0 ? 2U : 0U) | (heading.z < 0 ? 4U : 0U);
}

struct Bvh {
  static constexpr int max_depth = 96;

  std::vector<BvhNode> nodes;       ///< The root comes first. Empty if there are no items.
  std::vector<std::int32_t> items;  ///< Indices of the boxes that it was built from.

  /// Calls `visit(position in items)` for the items of every leaf whose box passes `test`, lower children first unless
  /// that axis's bit is set in `reversed`. Stops, and returns false, as soon as `visit` does.
  template <class Test, class Visit>
  [[gnu::always_inline]] bool walk(unsigned reversed, const Test& test, const Visit& visit) const {
    if (nodes.empty()) return true;
    std::array<std::int32_t, max_depth> stack;
    int size = 0;
    for (std::int32_t index = 0;;) {
      const BvhNode& node = nodes[index];
      if (test(node.box)) {
        if (node.count == 0) {
          const auto near = static_cast<std::int32_t>((reversed >> node.axis) & 1U);
          stack[size++] = node.first + 1 - near;
          index = node.first + near;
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

enum class Split {
  surface_area,  ///< Best for rays.
  middle,        ///< Quick to build, and good for boxes of one size.
};

/// Empty boxes are left out. The tree is the same whatever the number of threads.
Bvh build_bvh(std::span<const Box> boxes, Split split, int leaf_size);

}  // namespace raydial
