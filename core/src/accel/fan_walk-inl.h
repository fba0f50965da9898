// Takes the rays of a fan down a `Bvh`.
#pragma once

#include "accel/fan-inl.h"
#include "accel/query-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// It ORs the sign bits of the six gaps, which is quicker than six comparisons.
HWY_INLINE Mask overlap(const Boxes& a, const Boxes& b) {
  Vector above = b.high - a.low;
  Vector below = a.high - b.low;
  return not_negative(bits_of(above.x) | bits_of(above.y) | bits_of(above.z) | bits_of(below.x) | bits_of(below.y) |
                      bits_of(below.z));
}

/// The rays of one packet in a `FanSpace`. Those that are out of use have a `far` of minus infinity.
struct ProjectedRays {
  Float x, y, near, far;

  [[nodiscard]] HWY_INLINE Boxes boxes() const { return {{x, y, near}, {x, y, far}}; }
};

/// The children that come at the places from `first` on in an order, one in each lane.
HWY_INLINE Int children_at(BvhNode::Order order, int first) {
  constexpr int last_child = BvhNode::width - 1;
  Int place = count_from(first) & last_child;
  return (Int(order.children) >> (place * BvhNode::Order::bits_per_child)) & last_child;
}

/// Walks a BVH once for all the rays of a fan. A box is tried against the bounds of the wave, then those of its
/// packets, and then the rays. Each of those steps is one loop over the children of several nodes, whose outcomes fill
/// a list and take no branch: the CPU could not predict one, and would wait for each test in turn.
template <Query query>
class FanWalker {
 public:
  /// `ray_of(packet)` gives the rays, in the space that the fan's was made from.
  template <class RayOf>
  HWY_INLINE FanWalker(const FanSpace& space, PacketSet packets, const RayOf& ray_of)
      : space_(space), packets_(packets) {
    const FanSpace own = space;
    Packets<Boxes> used;
    for (int i = 0; i < max_packets; ++i) {
      used[i] = Box();
      if (!packets.has(i)) continue;
      Ray ray = ray_of(i);
      Boxes seen = own.project(ray);
      dots[i] = {seen.low.x, seen.low.y, seen.low.z, select(in_use(ray), seen.high.z, -infinity)};
      used[i] = {select(in_use(ray), seen.low, used[i].low), select(in_use(ray), seen.high, used[i].high)};
    }
    measure_bounds(used);
  }

  /// Holds the dots that were in use at first.
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  /// Calls `visit(leaf, packets)` for each leaf that some rays may reach, roughly nearest first. It is to shorten the
  /// `dots` that hit. `wanted(row)` tells which children of a node matter at all.
  template <class Tree, class SurfaceQuery, class Visit>
  HWY_INLINE void walk_down(const Tree& bvh, const SurfaceQuery& wanted, const Visit& visit) {
    if (bvh.nodes.empty()) return;
    std::array<Task, (Bvh::max_depth + 1) * most_children> stack;
    stack[0] = {Link::to_node(0), packets_};
    for (int top = 1; top > 0;) {
      const int count = std::min(top, most_nodes);
      top -= count;
      const int children = open(bvh, std::span(stack).subspan(top, count), wanted);
      std::array<Task, most_children> leaves;
      int leaf_count = 0;
      for (int i = 0; i < children; ++i) {
        const Task task = stack[top] = leaves[leaf_count] = children_[i];
        const int is_reached = static_cast<int>(!task.packets.empty());
        const int is_leaf = static_cast<int>(task.link.is_leaf());
        top += is_reached & (1 - is_leaf);
        leaf_count += is_reached & is_leaf;
      }
      while (leaf_count-- > 0) visit(leaves[leaf_count].link, leaves[leaf_count].packets);
    }
  }

  Packets<ProjectedRays> dots;

 private:
  static constexpr int width = BvhNode::width;
  /// How many nodes are opened together. More would open many that a nearer hit has made needless.
  static constexpr int most_nodes = query == Query::any && lanes >= 8 ? 8 : 2;
  static constexpr int most_children = most_nodes * width;

  struct Task {
    Link link;
    PacketSet packets;
  };

  HWY_NOINLINE void measure_bounds(const Packets<Boxes>& used) {
    Extent all;
    for (int first = 0; first < max_packets; first += lanes) {
      Boxes& own = packet_bounds_[first / lanes] = bounds_of_each(&used[first]);
      all.low = min(all.low, own.low);
      all.high = max(all.high, own.high);
    }
    bounds_ = all.box();
  }

  /// Fills `children_` from far to near, and returns how many there are.
  template <class Tree, class SurfaceQuery>
  HWY_NOINLINE int open(const Tree& bvh, std::span<const Task> nodes, const SurfaceQuery& wanted) {
    std::array<std::array<float, most_children + lanes>, 6> sides;
    const auto box_at = [&](int i) HWY_ATTR {
      return Boxes({sides[0][i], sides[1][i], sides[2][i]}, {sides[3][i], sides[4][i], sides[5][i]});
    };
    std::array<std::int32_t, most_children + lanes> slots;
    int count = 0;
    const FanSpace space = space_;
    for (int n = 0; n < std::ssize(nodes); ++n) {
      const int index = nodes[n].link.first();
      const BvhNode& node = bvh.nodes[index];
      std::uint64_t hits = 0;
      for (int first = 0; first < width; first += lanes) {
        Boxes boxes = space.project(node, first);
        hits |= bits_of(overlap(boxes, bounds_) & wanted(Row{index, first})) << first;
        int side = 0;
        HWY_UNROLL(6)
        for (Float value : {boxes.low.x, boxes.low.y, boxes.low.z, boxes.high.x, boxes.high.y, boxes.high.z}) {
          store(value, &sides[side++][n * width + first]);
        }
      }
      hits &= (1U << node.children()) - 1;
      // Lists the slots of the children that were hit, from far to near. A vector may have more lanes than a node.
      for (int first = 0; first < width; first += lanes) {
        Int child = children_at(node.orders[space.octant], first);
        Mask was_hit = has_bits(Int(hits) >> child, 1);
        count += store_kept(child + n * width, bits_of(was_hit) & ((1U << width) - 1), &slots[count]);
      }
    }

    // Each entry packs a child's index in `children_`, its slot in `sides`, and a packet to try against it.
    std::array<std::int32_t, most_children * max_packets + lanes> pairs;
    int pair_count = 0;
    for (int i = 0; i < count; ++i) {
      const int slot = slots[i];
      const Task& parent = nodes[slot / width];
      children_[i] = {bvh.nodes[parent.link.first()].links[slot % width], PacketSet::none()};
      prefetch_child<query>(bvh, children_[i].link);
      Boxes box = box_at(slot);
      for (int first = 0; first < max_packets; first += lanes) {
        const std::uint64_t bits = parent.packets.bits_from(first);
        if (lanes < 8 && bits == 0) continue;
        pair_count += store_kept(count_from(first) + (i << 16 | slot << 8),
                                 bits & bits_of(overlap(box, packet_bounds_[first / lanes])), &pairs[pair_count]);
      }
    }

    for (int i = 0; i < pair_count; ++i) {
      const std::int32_t pair = pairs[i];
      const int packet = pair & 255;
      children_[pair >> 16].packets.add(packet, any(overlap(box_at(pair >> 8 & 255), dots[packet].boxes())));
    }
    return count;
  }

  std::array<Task, most_children> children_;
  const FanSpace& space_;
  PacketSet packets_;
  Box bounds_;
  std::array<Boxes, max_packets / lanes> packet_bounds_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
