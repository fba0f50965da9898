// Whitted's ray tracing: direct light at each hit, and rays that go on only through mirrors and glass.
#pragma once

#include "integrators/lighting-inl.h"
#include "integrators/scatter-inl.h"
#include "integrators/surroundings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A first step, which radiosity and photon mapping share.
HWY_INLINE void begin_with_direct_light(const Vertices& at, const Packets<CachedLight>* cached = nullptr) {
  if (!at.shows_direct()) return begin_with_escaped(at);
  begin_with_surroundings(at, cached);
  add_every_lamp(at);
  if (at.scene.lights.has_areas()) add_blurred_area_lamps(at);
  add_emission(at);
}

HWY_INLINE void whitted(const Vertices& at, Scatterer& onwards) {
  if (!at.any_hit()) return begin_with_escaped(at);
  begin_with_direct_light(at);
  if (at.shows_direct()) onwards.follow_sharp_lobes();
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
