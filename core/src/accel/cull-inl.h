// Finds the few primitives that a whole beam of rays could hit, so that its rays need no BVH walk of their own.
#pragma once

#include "accel/boxes-inl.h"
#include "accel/query-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Planes come first. It goes through the BVH breadth first, which takes no branch that the CPU could mispredict.
HWY_NOINLINE Candidates cull(const FlatGeometry& geometry, const Beam& beam, CullOptions options) {
  CandidateSearch search(geometry, beam, options);
  if (geometry.bvh.nodes.empty() || !search.found.complete) return search.found;
  Beams beams(search.beam());
  // With more than these, a walk with the rays themselves is quicker.
  constexpr int most_nodes = 2 * Candidates::capacity;
  const int most_leaves = beam.focus == Focus::none ? most_nodes : Candidates::capacity;
  std::array<std::int32_t, most_nodes + BvhNode::width + lanes> nodes, leaves, entries;
  nodes[0] = 0;
  int node_count = 1;
  int leaf_count = 0;
  for (int next = 0; next < node_count; ++next) {
    const BvhNode& node = geometry.bvh.nodes[nodes[next]];
    for (int first = 0; first < BvhNode::width; first += lanes) {
      Interval part = beams.inside(children_of(node, first));
      Int links = load(reinterpret_cast<const std::int32_t*>(&node.links[first]));
      const std::uint64_t met = bits_of(part.exists) & ((1U << node.children()) - 1) >> first;
      const std::uint64_t is_leaf = bits_of(has_bits(links, (1 << Link::count_bits) - 1));
      store_kept(bits_of(part.enter), met & is_leaf, &entries[leaf_count]);
      leaf_count += store_kept(links >> Link::count_bits, met & is_leaf, &leaves[leaf_count]);
      node_count += store_kept(links >> Link::count_bits, met & ~is_leaf, &nodes[node_count]);
    }
    if (leaf_count > most_leaves || node_count > most_nodes) return {.complete = false};
  }
  if (leaf_count == 0) return search.found;
  for (int i = 0; i < leaf_count; ++i) leaves[i] = geometry.bvh.items[leaves[i]];
  // A mesh is quicker to walk once what lies in front of it has shortened the rays.
  for (int i = 1; i < leaf_count && !geometry.meshes.empty(); ++i) {
    for (int k = i; k > 0 && entries[k] < entries[k - 1]; --k) {
      std::swap(entries[k], entries[k - 1]);
      std::swap(leaves[k], leaves[k - 1]);
    }
  }
  return search.judge(std::span(leaves).first(leaf_count));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
