// The bounding volume hierarchy that rays walk: one over a scene's primitives, and one over each mesh's triangles.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "simd/float3.hpp"

namespace raydial::inline accel {

/// What a child of a node is: a leaf's run of items, or else another node.
class Link {
 public:
  static constexpr int count_bits = 4;

  Link() = default;
  static Link to_node(std::size_t index) { return to_leaf(index, 0); }
  static Link to_leaf(std::size_t first, std::size_t count) {
    Link link;
    link.bits_ = static_cast<std::uint32_t>(first << count_bits | count);
    return link;
  }

  [[nodiscard]] bool is_leaf() const { return items() != 0; }
  [[nodiscard]] bool is_root() const { return bits_ == 0; }
  /// The node's index, or that of the leaf's first item.
  [[nodiscard]] int first() const { return static_cast<int>(bits_ >> count_bits); }
  [[nodiscard]] int items() const { return static_cast<int>(bits_ & ((1U << count_bits) - 1)); }

 private:
  std::uint32_t bits_;
};

/// The boxes of its children lie side by side, so that one ray or beam meets them all at once. Those beyond the last
/// child are empty.
struct alignas(64) BvhNode {
  static constexpr int width = 8;

  /// The children from the farthest to the nearest, for rays that head into one octant.
  struct Order {
    static constexpr int bits_per_child = 3;

    std::uint32_t children : 24;
    std::uint32_t count : 8;
  };

  std::array<std::array<float, width>, 3> low{}, high{};  ///< By axis, then by child.
  std::array<Link, width> links{};
  std::array<Order, 8> orders{};  ///< Bit `axis` of the index is set if the rays run down that axis.

  [[nodiscard]] int children() const { return orders[0].count; }

  [[nodiscard]] Box box(int child) const {
    return {{low[0][child], low[1][child], low[2][child]}, {high[0][child], high[1][child], high[2][child]}};
  }

  /// Holds all its children.
  [[nodiscard]] Box box() const {
    Box all;
    for (int child = 0; child < width; ++child) all.add(box(child));
    return all;
  }

  void set_box(std::size_t child, const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis][child] = box.low[axis];
      high[axis][child] = box.high[axis];
    }
  }
};

struct Bvh {
  static constexpr int max_depth = 40;

  std::vector<BvhNode> nodes;       ///< The root comes first. Empty if there are no items.
  std::vector<std::int32_t> items;  ///< In the order of the leaves.
};

/// A BVH over the items from 0 to `count`, less those whose box is empty. It builds on the calling thread's task
/// arena, and is the same whatever the number of threads.
Bvh build_bvh(std::size_t count, const std::function<Box(std::size_t)>& box_of, int leaf_size);

/// Keeps which items share each leaf and node, and gives those the boxes that the items have now.
void refit_bvh(Bvh& bvh, const std::function<Box(std::size_t)>& box_of);

}  // namespace raydial::inline accel
