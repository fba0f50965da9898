// The sky and the environment, for methods whose rays do not go looking for them.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/occlusion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Each lobe takes a copy of the environment that is blurred as it would blur it, so there is no noise.
HWY_NOINLINE void add_blurred_environment(const Vertices& at) {
  const SkyLight how = at.scene.method.sky_light;
  for (int i = 0; i < at.packets(); ++i) {
    if (none(at.reflects(i))) continue;
    at.bsdf(i).for_each_blurred([&](const BlurredLobe& lobe, LobeKind kind) HWY_ATTR {
      Mask wanted = at.reflects(i) & (largest(lobe.albedo) > 0.0F);
      if (none(wanted)) return;
      Vector light = at.scratch.environment[i];
      if (how != SkyLight::traced || kind != LobeKind::diffuse) {
        light = blurred_environment(at.scene.lights, lobe.axis, lobe.roughness);
        if (how != SkyLight::unblocked) light = light * at.scratch.openness[i];
      }
      if (at.recorder != nullptr) at.recorder->environment_lobe(i, lobe, light);
      at.add(&RayRecord::environment, i, only(wanted, lobe.albedo * light), at.scene.lights.environment_parts);
    });
  }
}

/// `plain` compiles the same formulas for the commonest case alone: Phong materials under an unblocked sky.
template <bool plain>
HWY_NOINLINE void begin_with_sky(const Vertices& at, const Packets<CachedLight>* cached) {
  const Wave& wave = at.wave;
  const Materials& materials = *at.scene.materials;
  const Lights& lights = at.scene.lights;
  const bool occluded = !plain && at.scene.traces_sky();
  const bool even = lights.sky.slope == Float3();
  const Float3 middle = lights.sky.middle;
  TileColors& colors = at.colors;
  for (int i = 0, count = at.packets(); i < count; ++i) {
    const Surface& surface = wave.surfaces[i];
    Vector sky = occluded ? at.scratch.sky[i] : even ? middle : unblocked_sky(lights, surface.normal);
    if (!plain && cached != nullptr) sky = max(sky + (*cached)[i].sky, grey(0.0F));
    Vector ambient = wave.bsdf(materials, i, !plain).sky_albedo() * sky;
    if (!plain) ambient = only(at.reflects(i), ambient);
    store_colors(all(surface.hit) ? ambient : ambient + escaped(at, i), colors, i);
    if (!plain) at.credit(lights.sky_parts, i, ambient);
    if (plain || at.recorder == nullptr) continue;
    at.recorder->sky(i, sky);
    at.recorder->term(&RayRecord::ambient, i, ambient);
  }
}

/// A first step, in place of `begin_with_escaped`. `cached` is what radiosity says that the sky differs by.
HWY_INLINE void begin_with_surroundings(const Vertices& at, const Packets<CachedLight>* cached = nullptr) {
  if (at.scene.traces_sky()) trace_occlusion(at, [&](int packet) HWY_ATTR { return at.reflects(packet); });
  if (at.scene.traces_sky() || at.scene.materials->has_pbr || at.only_where_seen || cached != nullptr ||
      at.recorder != nullptr || at.job.shares != nullptr) {
    begin_with_sky<false>(at, cached);
  } else {
    begin_with_sky<true>(at, nullptr);
  }
  if (!at.scene.lights.environments.empty()) add_blurred_environment(at);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
