// Draws a radiosity solution: direct light as Whitted finds it, and the rest from the patches around each hit.
#pragma once

#include "integrators/whitted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The patches hold the environment's light less what would arrive unblocked, which direct lighting has added to every
/// lobe. A glossy lobe loses the same share of it as the matte one, or a floor indoors would mirror the open sky.
HWY_NOINLINE Vector reflected_from_patches(const Vertices& at, int packet, const Vector& cached) {
  const Lights& lights = at.scene.lights;
  const bool has_environment = at.shows_direct() && !lights.environments.empty();
  if (!has_environment) return at.bsdf(packet).diffuse_albedo() * max(cached, grey(0.0F));
  Vector unblocked = blurred_environment(lights, at.wave.surfaces[packet].normal, 1.0F);
  Vector change = max(cached, -unblocked);
  const auto lost = [](Float own, Float whole) HWY_ATTR { return min(own, 0.0F) / max(whole, tiny); };
  Vector lost_share(lost(change.x, unblocked.x), lost(change.y, unblocked.y), lost(change.z, unblocked.z));
  Vector sum = at.bsdf(packet).diffuse_albedo() * max(change, grey(0.0F));
  at.bsdf(packet).for_each_blurred([&](const BlurredLobe& lobe, LobeKind kind) HWY_ATTR {
    Mask wanted = largest(lobe.albedo) > 0.0F;
    if (none(wanted)) return;
    const bool is_known = kind == LobeKind::diffuse && !at.scene.materials->has_pbr;
    Vector added = is_known ? unblocked : blurred_environment(lights, lobe.axis, lobe.roughness);
    sum = sum + only(wanted, lobe.albedo * added * lost_share);
  });
  return sum;
}

HWY_INLINE void draw_radiosity(const Vertices& at, Scatterer& onwards) {
  if (!at.any_hit() || at.job.cache == nullptr) return whitted(at, onwards);
  Packets<CachedLight>& cached = at.scratch.cached;
  at.scratch.splats.gather_light(*at.job.cache, at.wave, cached);
  begin_with_direct_light(at, &cached);
  for (int i = 0; i < at.packets(); ++i) {
    at.add(&RayRecord::indirect, i, only(at.wave.surfaces[i].hit, reflected_from_patches(at, i, cached[i].light)));
  }
  if (at.shows_direct()) onwards.follow_sharp_lobes();
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
