// From points of the unit square to points and directions with a known pdf.
#pragma once

#include "simd/maths-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A random number has chosen between two things, the first of which has this `share`. Returns one that can serve
/// again.
HWY_INLINE Float stretched(Float random, Float share) {
  Mask is_first = random < share;
  return min(select(is_first, random, random - share) / select(is_first, share, 1.0F - share), 0.99999F);
}

/// Even over the unit disk.
HWY_INLINE Pair sample_disk(const Pair& random) {
  Pair rim = on_circle(random.y);
  Float radius = sqrt(random.x);
  return {rim.x * radius, rim.y * radius};
}

HWY_INLINE Vector sample_cosine(const Vector& normal, const Pair& random) {
  Pair across = sample_disk(random);
  Float height = sqrt(max(1.0F - across.x * across.x - across.y * across.y, 1e-8F));
  return mul_add(normal, height, in_tangent_plane(normal, across));
}

HWY_INLINE Float cosine_pdf(Float cosine) { return max(cosine, 0.0F) * (1 / pi); }

/// The MIS weight of a sample that another technique could have drawn too (Veach 1997).
HWY_INLINE Float power_heuristic(Float own_pdf, Float other_pdf) {
  Float ratio = min(other_pdf / max(own_pdf, tiny), 1e15F);
  return 1.0F / mul_add(ratio, ratio, 1.0F);
}

/// Evenly among the directions around an axis whose cosines with it are within `opening` of 1.
HWY_INLINE Vector sample_cone(const Vector& axis, Float opening, const Pair& random) {
  Float drop = random.x * opening;
  Float sine = sqrt(drop * (2.0F - drop));
  Pair around = on_circle(random.y);
  return mul_add(axis, 1.0F - drop, in_tangent_plane(axis, {around.x * sine, around.y * sine}));
}

HWY_INLINE Float cone_pdf(Float opening) { return (0.5F / pi) / opening; }

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
