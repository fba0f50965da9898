// The only file that knows Embree, whose builder decides the BVH's shape.
#include "accel/bvh.hpp"

#if RAYDIAL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <atomic>
#include <memory>
#include <span>

#include "base/parallel.hpp"

namespace raydial::inline accel {
namespace {

/// A node or a leaf as the builder leaves it, in memory of the builder's.
struct BuildNode {
  struct Branches {
    std::array<RTCBounds, BvhNode::width> bounds;
    std::array<const BuildNode*, BvhNode::width> children;
  };

  std::size_t count;
  Branches* branches;  ///< Null for a leaf.
  std::int32_t* items;
};

template <class T>
T* allocate(RTCThreadLocalAllocator memory, std::size_t count = 1) {
  auto* room = static_cast<T*>(rtcThreadLocalAlloc(memory, count * sizeof(T), alignof(T)));
  if (room == nullptr) throw std::bad_alloc();
  return room;
}

void set_callbacks(RTCBuildArguments& arguments) {
  arguments.createNode = [](RTCThreadLocalAllocator memory, unsigned count, void* /*user*/) -> void* {
    return new (allocate<BuildNode>(memory)) BuildNode{count, allocate<BuildNode::Branches>(memory), nullptr};
  };
  arguments.setNodeChildren = [](void* node, void** children, unsigned count, void* /*user*/) {
    for (unsigned i = 0; i < count; ++i) {
      static_cast<BuildNode*>(node)->branches->children[i] = static_cast<BuildNode*>(children[i]);
    }
  };
  arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, unsigned count, void* /*user*/) {
    for (unsigned i = 0; i < count; ++i) static_cast<BuildNode*>(node)->branches->bounds[i] = *bounds[i];
  };
  arguments.createLeaf = [](RTCThreadLocalAllocator memory, const RTCBuildPrimitive* items, std::size_t count,
                            void* /*user*/) -> void* {
    auto* leaf = new (allocate<BuildNode>(memory)) BuildNode{count, nullptr, allocate<std::int32_t>(memory, count)};
    for (std::size_t i = 0; i < count; ++i) leaf->items[i] = static_cast<std::int32_t>(items[i].primID);
    std::sort(leaf->items, leaf->items + count);
    return leaf;
  };
}

void order_children(BvhNode& node, std::uint32_t count) {
  for (unsigned octant = 0; octant < 4; ++octant) {
    std::array<float, BvhNode::width> depth{};
    for (std::uint32_t child = 0; child < count; ++child) {
      for (unsigned axis = 0; axis < 3; ++axis) {
        depth[child] += (node.low[axis][child] + node.high[axis][child]) * ((octant >> axis & 1U) != 0 ? -1.0F : 1.0F);
      }
    }
    std::uint32_t forwards = 0;
    std::uint32_t backwards = 0;
    for (std::uint32_t child = 0; child < BvhNode::width; ++child) {
      int farther = 0;
      for (std::uint32_t other = 0; other < BvhNode::width; ++other) {
        farther += static_cast<int>(other < child ? depth[other] >= depth[child] : depth[other] > depth[child]);
      }
      forwards |= child << (3 * farther);
      backwards |= child << (3 * (BvhNode::width - 1 - farther));
    }
    node.orders[octant] = {forwards, count};
    node.orders[7 - octant] = {backwards, count};
  }
}

/// Appends a node and all below it. Their children are counted, but not yet ordered.
Link add_node(const BuildNode& draft, Bvh& bvh) {
  const std::size_t index = bvh.nodes.size();
  bvh.nodes.emplace_back();
  BvhNode node;
  for (std::size_t i = 0; i < BvhNode::width; ++i) {
    Box box;
    if (i < draft.count) {
      const RTCBounds& bounds = draft.branches->bounds[i];
      box = {{bounds.lower_x, bounds.lower_y, bounds.lower_z}, {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
      const BuildNode& child = *draft.branches->children[i];
      node.links[i] = child.branches != nullptr ? add_node(child, bvh) : Link::to_leaf(bvh.items.size(), child.count);
      if (child.branches == nullptr) bvh.items.insert(bvh.items.end(), child.items, child.items + child.count);
    }
    node.set_box(i, box);
  }
  node.orders[0] = {0, static_cast<std::uint32_t>(draft.count)};
  bvh.nodes[index] = node;
  return Link::to_node(index);
}

/// One for the process, since a device is slow to make.
RTCDevice device() {
  static RTCDevice shared = rtcNewDevice(nullptr);
  return shared;
}

}  // namespace

Bvh build_bvh(std::size_t count, const std::function<Box(std::size_t)>& box_of, int leaf_size) {
  constexpr float farthest = 1e18F;  // The builder's areas must fit a float.
  constexpr unsigned left_out = 1;
  auto room = std::make_unique_for_overwrite<RTCBuildPrimitive[]>(count);
  std::atomic<bool> has_gaps = false;
  parallel_for(count, [&](std::size_t i) {
    const auto [low, high] = box_of(i);
    const bool fits = length(low) < farthest && length(high) < farthest;
    room[i] = {low.x, low.y, low.z, fits ? 0 : left_out, high.x, high.y, high.z, static_cast<unsigned>(i)};
    if (!fits) has_gaps = true;
  });
  std::span boxes(room.get(), count);
  const auto is_left_out = [](const RTCBuildPrimitive& box) { return box.geomID == left_out; };
  if (has_gaps) boxes = {boxes.begin(), std::remove_if(boxes.begin(), boxes.end(), is_left_out)};
  if (boxes.empty()) return {};

  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device()), rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.bvh = memory.get();
  arguments.primitives = boxes.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
  arguments.maxBranchingFactor = BvhNode::width;
  arguments.maxDepth = Bvh::max_depth;
  arguments.sahBlockSize = arguments.minLeafSize = arguments.maxLeafSize = static_cast<unsigned>(leaf_size);

  set_callbacks(arguments);
  const auto* root = static_cast<const BuildNode*>(rtcBuildBVH(&arguments));
  if (root == nullptr) throw std::bad_alloc();

  Bvh bvh;
  bvh.items.reserve(boxes.size());
  room.reset();
  Box all;
  for (std::size_t i = 0; root->branches == nullptr && i < root->count; ++i) all.add(box_of(root->items[i]));
  BuildNode::Branches lone_leaf{{{{all.low.x, all.low.y, all.low.z, 0, all.high.x, all.high.y, all.high.z, 0}}},
                                {root}};
  add_node(root->branches != nullptr ? *root : BuildNode{1, &lone_leaf, nullptr}, bvh);
  parallel_for(bvh.nodes.size(), [&](std::size_t i) { order_children(bvh.nodes[i], bvh.nodes[i].children()); });
  return bvh;
}

void refit_bvh(Bvh& bvh, const std::function<Box(std::size_t)>& box_of) {
  // Children come after their parents.
  std::vector<Box> boxes(bvh.nodes.size());
  for (std::size_t index = bvh.nodes.size(); index-- > 0;) {
    BvhNode& node = bvh.nodes[index];
    for (int child = 0; child < node.children(); ++child) {
      const Link link = node.links[child];
      Box box = link.is_leaf() ? Box() : boxes[link.first()];
      for (int k = 0; k < link.items(); ++k) box.add(box_of(bvh.items[link.first() + k]));
      node.set_box(child, box);
      boxes[index].add(box);
    }
    order_children(node, node.children());
  }
}

}  // namespace raydial::inline accel
