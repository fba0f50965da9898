// Finds the few primitives that a whole beam of rays could hit, so that its rays need no BVH walk of their own.
#pragma once

#include "accel/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Planes first, then roughly from near to far.
HWY_NOINLINE Candidates cull(const FlatGeometry& geometry, const Beam& beam, CullOptions options) {
  CandidateSearch search(geometry, beam, options);
  if (geometry.bvh.nodes.empty() || !search.found.complete) return search.found;
  Beams beams(search.beam());
  const auto inside = [&](const Boxes& boxes, Row /*row*/) HWY_ATTR { return beams.inside(boxes); };
  const auto offer = [&](const Branch& branch, NoState /*state*/) HWY_ATTR {
    return !branch.link().is_leaf() || search.offer(geometry.bvh.items[branch.link().first()]) ? Step::descend
                                                                                               : Step::stop;
  };
  walk<Order::nearest_first>(geometry.bvh, 0, NoState(), inside, offer);
  return search.found;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
