#include "integrators/splat_tree.hpp"

#include "base/parallel.hpp"

#include <atomic>

namespace raydial::inline integrators {
namespace {

constexpr int parallel_size = 4096;
constexpr int halving_depth = SplatTree::max_depth - 32;  // From here on, halving bounds the depth.

struct Item {
  Box box;
  std::int32_t index;
};

struct Cut {
  int axis = 0;
  float position = 0;
};

Cut middle_cut(const Box& centers) {
  const Float3 h = centers.half();
  const int axis = h.x == largest(h) ? 0 : h.y == largest(h) ? 1 : 2;
  return {axis, centers.center()[axis]};
}

struct Builder {
  std::vector<Item> all;
  std::vector<SplatNode> nodes;
  int leaf_size;
  std::atomic<std::int32_t> used = 1;

  void build(SplatNode& node, std::span<Item> items, int depth) {
    Box centers;
    for (const Item& item : items) {
      node.box.add(item.box);
      centers.add(Box::around(item.box.center(), 0));
    }
    if (std::ssize(items) <= leaf_size) {
      node.first = static_cast<std::int32_t>(items.data() - all.data());
      node.count = static_cast<std::uint16_t>(items.size());
      return;
    }
    const Cut cut = middle_cut(centers);
    const auto is_lower = [&](const Item& item) { return item.box.center()[cut.axis] < cut.position; };
    auto lower = static_cast<std::size_t>(std::partition(items.begin(), items.end(), is_lower) - items.begin());
    if (lower == 0 || lower == items.size() || depth >= halving_depth) lower = items.size() / 2;

    node.first = used.fetch_add(2);
    const auto build_child = [&](std::size_t i) {
      build(nodes[node.first + i], i == 0 ? items.first(lower) : items.subspan(lower), depth + 1);
    };
    if (items.size() >= parallel_size) return parallel_for(2, build_child);
    build_child(0);
    build_child(1);
  }
};

}  // namespace

SplatTree build_splat_tree(std::span<const Box> boxes, int leaf_size) {
  Builder builder{{}, {}, leaf_size};
  builder.all.reserve(boxes.size());
  for (std::int32_t i = 0; i < std::ssize(boxes); ++i) {
    if (!boxes[i].empty()) builder.all.push_back({boxes[i], i});
  }
  if (builder.all.empty()) return {};
  builder.nodes.resize(2 * builder.all.size());
  builder.build(builder.nodes[0], builder.all, 0);
  SplatTree tree;
  tree.nodes.assign(builder.nodes.begin(), builder.nodes.begin() + builder.used);
  tree.items.reserve(builder.all.size());
  for (const Item& item : builder.all) tree.items.push_back(item.index);
  return tree;
}

}  // namespace raydial::inline integrators
