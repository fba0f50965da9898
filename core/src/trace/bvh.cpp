#include "trace/bvh.hpp"

#include <tbb/parallel_invoke.h>

#include <atomic>

namespace raydial {
namespace {

constexpr int bin_count = 16;
constexpr int parallel_size = 4096;
constexpr int halving_depth = Bvh::max_depth - 32;  // From here on, halving bounds the depth.

struct Item {
  Box box;
  std::int32_t index;
};

struct Cut {
  int axis = 0;
  float position = 0;
};

float half_area(const Box& box) {
  const Float3 h = box.half();
  return h.x * h.y + h.y * h.z + h.z * h.x;
}

Cut middle_cut(const Box& centers) {
  const Float3 h = centers.half();
  const int axis = h.x == largest(h) ? 0 : h.y == largest(h) ? 1 : 2;
  return {axis, centers.center()[axis]};
}

Cut cheapest_cut(std::span<const Item> items, const Box& centers) {
  Cut best = middle_cut(centers);
  float lowest = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const float start = centers.low[axis];
    const float width = (centers.high[axis] - start) / bin_count;
    if (!(width > 0)) continue;
    std::array<Box, bin_count> boxes;
    std::array<float, bin_count> counts{};
    for (const Item& item : items) {
      const int bin = std::min(static_cast<int>((item.box.center()[axis] - start) / width), bin_count - 1);
      boxes[bin].add(item.box);
      ++counts[bin];
    }
    std::array<float, bin_count> cost_above{};
    Box side;
    float count = 0;
    for (int bin = bin_count - 1; bin > 0; --bin) {
      side.add(boxes[bin]);
      cost_above[bin] = half_area(side) * (count += counts[bin]);
    }
    side = {};
    count = 0;
    for (int bin = 1; bin < bin_count; ++bin) {
      side.add(boxes[bin - 1]);
      const float cost = half_area(side) * (count += counts[bin - 1]) + cost_above[bin];
      if (cost < lowest) {
        lowest = cost;
        best = {axis, start + width * static_cast<float>(bin)};
      }
    }
  }
  return best;
}

struct Builder {
  std::vector<Item> all;
  std::vector<BvhNode> nodes;
  Split split;
  int leaf_size;
  std::atomic<std::int32_t> used = 1;

  void build(BvhNode& node, std::span<Item> items, int depth) {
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
    const Cut cut = split == Split::middle || items.size() <= 4 ? middle_cut(centers) : cheapest_cut(items, centers);
    const auto is_lower = [&](const Item& item) { return item.box.center()[cut.axis] < cut.position; };
    auto lower = static_cast<std::size_t>(std::partition(items.begin(), items.end(), is_lower) - items.begin());
    if (lower == 0 || lower == items.size() || depth >= halving_depth) lower = items.size() / 2;
    node.axis = static_cast<std::uint16_t>(cut.axis);
    node.first = used.fetch_add(2);
    const auto first = [&] { build(nodes[node.first], items.first(lower), depth + 1); };
    const auto second = [&] { build(nodes[node.first + 1], items.subspan(lower), depth + 1); };
    if (items.size() >= parallel_size) return tbb::parallel_invoke(first, second);
    first();
    second();
  }
};

}  // namespace

Bvh build_bvh(std::span<const Box> boxes, Split split, int leaf_size) {
  Builder builder{{}, {}, split, leaf_size};
  builder.all.reserve(boxes.size());
  for (std::int32_t i = 0; i < std::ssize(boxes); ++i) {
    if (!boxes[i].empty()) builder.all.push_back({boxes[i], i});
  }
  if (builder.all.empty()) return {};
  builder.nodes.resize(2 * builder.all.size());
  builder.build(builder.nodes[0], builder.all, 0);
  Bvh bvh;
  bvh.nodes.assign(builder.nodes.begin(), builder.nodes.begin() + builder.used);
  bvh.items.reserve(builder.all.size());
  for (const Item& item : builder.all) bvh.items.push_back(item.index);
  return bvh;
}

}  // namespace raydial
