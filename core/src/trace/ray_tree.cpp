// The only file that knows Embree, whose builder decides the tree's shape.
#include "trace/ray_tree.hpp"

#if RAYDIAL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>

namespace raydial {
namespace {

/// A node or a leaf as the builder leaves it, in memory of the builder's.
struct Draft {
  struct Branches {
    std::array<RTCBounds, TreeNode::width> bounds;
    std::array<const Draft*, TreeNode::width> children;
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
    return new (allocate<Draft>(memory)) Draft{count, allocate<Draft::Branches>(memory), nullptr};
  };
  arguments.setNodeChildren = [](void* node, void** children, unsigned count, void* /*user*/) {
    for (unsigned i = 0; i < count; ++i) {
      static_cast<Draft*>(node)->branches->children[i] = static_cast<Draft*>(children[i]);
    }
  };
  arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, unsigned count, void* /*user*/) {
    for (unsigned i = 0; i < count; ++i) static_cast<Draft*>(node)->branches->bounds[i] = *bounds[i];
  };
  arguments.createLeaf = [](RTCThreadLocalAllocator memory, const RTCBuildPrimitive* items, std::size_t count,
                            void* /*user*/) -> void* {
    auto* leaf = new (allocate<Draft>(memory)) Draft{count, nullptr, allocate<std::int32_t>(memory, count)};
    for (std::size_t i = 0; i < count; ++i) leaf->items[i] = static_cast<std::int32_t>(items[i].primID);
    std::sort(leaf->items, leaf->items + count);
    return leaf;
  };
}

/// Appends a node and all below it, and returns its index.
std::int32_t add_node(const Draft& draft, RayTree& tree) {
  const auto index = static_cast<std::int32_t>(tree.nodes.size());
  tree.nodes.emplace_back();
  TreeNode node{.children = static_cast<std::uint8_t>(draft.count)};
  for (std::size_t i = 0; i < draft.count; ++i) {
    const RTCBounds& box = draft.branches->bounds[i];
    for (int axis = 0; axis < 3; ++axis) {
      node.low[axis][i] = Float3{box.lower_x, box.lower_y, box.lower_z}[axis];
      node.high[axis][i] = Float3{box.upper_x, box.upper_y, box.upper_z}[axis];
    }
    const Draft& child = *draft.branches->children[i];
    if (child.branches != nullptr) {
      node.first[i] = add_node(child, tree);
    } else {
      node.first[i] = static_cast<std::int32_t>(tree.items.size());
      node.items[i] = static_cast<std::uint8_t>(child.count);
      tree.items.insert(tree.items.end(), child.items, child.items + child.count);
    }
  }
  tree.nodes[index] = node;
  return index;
}

/// One for the process, since a device is slow to make.
RTCDevice device() {
  static RTCDevice shared = rtcNewDevice(nullptr);
  return shared;
}

}  // namespace

RayTree build_ray_tree(std::size_t count, const std::function<Box(std::size_t)>& box_of, int leaf_size) {
  constexpr float farthest = 1e18F;  // The builder's areas must fit a float.
  std::vector<RTCBuildPrimitive> boxes;
  boxes.reserve(count);
  Box all;
  for (std::size_t i = 0; i < count; ++i) {
    const Box box = box_of(i);
    if (!(length(box.low) < farthest && length(box.high) < farthest)) continue;
    boxes.push_back({box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, static_cast<unsigned>(i)});
    all.add(box);
  }
  if (boxes.empty()) return {};

  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device()), rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.bvh = memory.get();
  arguments.primitives = boxes.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
  arguments.maxBranchingFactor = TreeNode::width;
  arguments.maxDepth = RayTree::max_depth;
  arguments.sahBlockSize = arguments.minLeafSize = arguments.maxLeafSize = static_cast<unsigned>(leaf_size);

  set_callbacks(arguments);
  const auto* root = static_cast<const Draft*>(rtcBuildBVH(&arguments));
  if (root == nullptr) throw std::bad_alloc();

  RayTree tree;
  tree.items.reserve(boxes.size());
  boxes = std::vector<RTCBuildPrimitive>();
  Draft::Branches lone_leaf{{{{all.low.x, all.low.y, all.low.z, 0, all.high.x, all.high.y, all.high.z, 0}}}, {root}};
  add_node(root->branches != nullptr ? *root : Draft{1, &lone_leaf, nullptr}, tree);
  return tree;
}

}  // namespace raydial
