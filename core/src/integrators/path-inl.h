// Path tracing, with next-event estimation and multiple importance sampling. A light with an area can be found in two
// ways: by a shadow ray, or by the next ray of the path. Each way's find is multiplied by its MIS weight.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/glints-inl.h"
#include "integrators/lighting-inl.h"
#include "integrators/occlusion-inl.h"
#include "integrators/scatter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// For the vertices whose next ray will not bring it.
HWY_NOINLINE void add_sky_by_shadow_rays(const Vertices& at) {
  if (!at.scene.lights.has_sky()) return;
  const auto wanted = [&](int packet) HWY_ATTR {
    return at.may_bounce() ? at.reflects(packet) & ~at.bsdf(packet).samples_find_sky() : at.reflects(packet);
  };
  bool any_wanted = false;
  for (int i = 0; i < at.packets(); ++i) any_wanted = any_wanted || any(wanted(i));
  if (!any_wanted) return;
  trace_occlusion(at, wanted);
  for (int i = 0; i < at.packets(); ++i) {
    if (at.recorder != nullptr) at.recorder->sky(i, at.scratch.sky[i]);
    at.add(&RayRecord::ambient, i, only(wanted(i), at.bsdf(i).sky_albedo() * at.scratch.sky[i]),
           at.scene.lights.sky_parts);
  }
}

/// What the last ray found.
HWY_INLINE void add_found_light(const Vertices& at) {
  begin_with_escaped(at);
  if (at.any_hit() && at.shows_direct()) add_emission(at);
  if (at.scene.lights.has_areas() && !at.wave.from_camera()) add_area_lamps_met(at);
}

HWY_NOINLINE void light_and_bounce(const Vertices& at, Scatterer& onwards) {
  const BounceSampler bounces(at.wave, at.job.radiance);
  if (at.scene.materials->has_pbr) {
    if (blurs_caustics(at) && !at.scene.lights.lamps.empty()) roughen_for_caustics(at);
    if (!at.scene.lights.environments.empty() && at.job.radiance == nullptr) favour_glints(at);
  }

  // What shadow rays find.
  if (at.shows_direct()) {
    add_sky_by_shadow_rays(at);
    const bool chooses = at.scene.chooses_lamps(at.wave.from_camera() || at.scene.materials->has_phong_mirrors);
    chooses ? add_one_lamp(at) : add_every_lamp(at);
    if (at.scene.lights.has_areas()) sample_area_lamps(at, bounces, chooses);
    for (int i = 0; i < std::ssize(at.scene.lights.environments) && at.may_bounce(); ++i) {
      add_environment_sample(at, bounces, i);
    }
  }
  if (at.may_bounce()) {
    add_emitter_sample(at, [&](int packet, const Vector& to_light) HWY_ATTR {
      return bounces.evaluate(packet, at.bsdf(packet), to_light, at.reflects(packet));
    });
  }

  // The next ray. Dim paths are ended by Russian roulette.
  if (at.shows_direct()) onwards.follow_delta_lobes();
  onwards.sample_bsdfs(bounces, at.shows_direct());
  if (at.recorder != nullptr && at.may_bounce()) at.recorder->bounce(bounces);
}

HWY_INLINE void trace_paths(const Vertices& at, Scatterer& onwards) {
  add_found_light(at);
  if (at.any_hit()) light_and_bounce(at, onwards);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
