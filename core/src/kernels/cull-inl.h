// Finds the few primitives that a whole beam of rays could hit, so that its rays need no tree walk of their own.
#if defined(RAYDIAL_CULL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_CULL_INL_H
#undef RAYDIAL_CULL_INL_H
#else
#define RAYDIAL_CULL_INL_H
#endif

#include "kernels/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Planes first, then roughly from near to far.
HWY_NOINLINE Candidates cull(const FlatGeometry& geometry, const Beam& beam, CullOptions options) {
  CandidateSearch search(geometry, beam, options);
  if (geometry.tree.nodes.empty() || !search.found.complete) return search.found;
  Beams beams(search.beam());
  const auto inside = [&](const Boxes& boxes, Row /*row*/) HWY_ATTR { return beams.inside(boxes); };
  const auto offer = [&](const Branch& branch, NoState /*state*/) HWY_ATTR {
    return branch.items() == 0 || search.offer(geometry.tree.items[branch.first()]) ? Step::descend : Step::stop;
  };
  walk<Order::nearest_first>(geometry.tree, 0, NoState(), inside, offer);
  return search.found;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
