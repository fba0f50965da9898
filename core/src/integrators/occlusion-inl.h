// Ambient occlusion: a ray or two over the hemisphere tell how much of the surroundings a surface sees.
#pragma once

#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Fills the scratch's `sky` and `openness` for the `wanted(packet)` lanes, and `environment` as a matte lobe sees it.
template <class Lanes>
HWY_NOINLINE void trace_occlusion(const Vertices& at, const Lanes& wanted) {
  const Wave& wave = at.wave;
  const Lights& lights = at.scene.lights;
  const Method& method = at.scene.method;
  Scratch& scratch = at.scratch;
  const bool on_path = method.integrator == Integrator::path;
  const bool traced = method.sky_light == SkyLight::traced;
  const int rays = wave.from_camera() ? occlusion_rays : 1;
  for (int ray = 0; ray < rays; ++ray) {
    const Random random(wave.sampling.first_sample * rays + ray, wave.sampling.samples, wave.depth, Dimension::sky);
    for (int i = 0; i < at.packets(); ++i) {
      scratch.rays[i] = {sample_cosine(wave.surfaces[i].normal, random.square(wave.seed(i))),
                         select(wanted(i), method.occlusion_distance, out_of_use)};
    }
    const Visibility& visibility = scratch.shadows.along(at.scene, wave, on_path ? ShadowQuery() : at.kept(ray),
                                                         method.occlusion_distance, scratch.rays);
    for (int i = 0; i < at.packets(); ++i) {
      const Vector& direction = scratch.rays[i].direction;
      Vector open = let_through(visibility, i, grey(only(wanted(i), 1 / static_cast<float>(rays))));
      const auto gather = [&](Packets<Vector>& sums, const Vector& light)
                              HWY_ATTR { sums[i] = ray == 0 ? light : sums[i] + light; };
      gather(scratch.sky,
             open * (traced ? sky_from(lights, direction) : unblocked_sky(lights, wave.surfaces[i].normal)));
      if (on_path || lights.environments.empty()) continue;
      gather(scratch.openness, open);
      if (traced) gather(scratch.environment, open * blurred_environment(lights, direction, gathering_roughness));
    }
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
