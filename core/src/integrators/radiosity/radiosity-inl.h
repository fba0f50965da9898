// Draws a radiosity solution: direct light as Whitted finds it, and the rest from the patches around each hit.
#pragma once

#include "integrators/whitted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The patches hold the environment's light less what would arrive unblocked, which direct lighting has added.
HWY_INLINE void draw_radiosity(const Vertices& at, Scatterer& onwards) {
  if (!at.any_hit() || at.job.cache == nullptr) return whitted(at, onwards);
  Packets<CachedLight>& cached = at.scratch.cached;
  at.scratch.splats.gather_light(*at.job.cache, at.wave, cached);
  begin_with_direct_light(at, &cached);
  for (int i = 0; i < at.packets(); ++i) {
    const Surface& surface = at.wave.surfaces[i];
    Vector unblocked = at.shows_direct() ? blurred_environment(at.scene.lights, surface.normal, 1.0F) : grey(0.0F);
    at.add(&RayRecord::indirect, i, only(surface.hit, at.bsdf(i).diffuse_albedo() * max(cached[i].light, -unblocked)));
  }
  if (at.shows_direct()) onwards.follow_sharp_lobes();
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
