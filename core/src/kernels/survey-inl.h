// Tells what loose rays hit, and how that is lit.
#if defined(RAYDIAL_SURVEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SURVEY_INL_H
#undef RAYDIAL_SURVEY_INL_H
#else
#define RAYDIAL_SURVEY_INL_H
#endif

#include "kernels/flow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE void survey_rays(Flow& flow, const FlatScene& scene, Survey survey, std::span<const LooseRay> rays,
                              std::uint32_t seed, std::span<Sighting> found) {
  Wave& wave = flow.wave;
  flow.start_loose(rays, seed);
  flow.waiting.take(0, wave);
  flow.waiting.clear();
  flow.find_surfaces(scene);
  for (int i = 0; i < std::ssize(rays); ++i) {
    const auto [packet, lane] = std::div(i, lanes);
    const Ray& ray = wave.rays.packets[packet];
    const Surface& surface = wave.surfaces[packet];
    found[i] = {.primitive = lane_of(ray.primitive, lane),
                .face = lane_of(wave.rays.faces[packet].face, lane),
                .distance = lane_of(ray.far, lane),
                .point = lane_of(surface.origin, lane),
                .normal = lane_of(surface.normal, lane),
                .base = lane_of(surface.base, lane)};
    if (scene.has_emission) found[i].emission = lane_of(emission_seen(wave, packet), lane);
  }
  if (survey == Survey::surfaces || wave.bounds.empty()) return;
  const auto add = [&](Float3 Sighting::*member, int packet, const Vector& light) HWY_ATTR {
    for (int i = packet * lanes; i < std::min<int>((packet + 1) * lanes, std::ssize(rays)); ++i) {
      found[i].*member += lane_of(light, i % lanes);
    }
  };
  for (int index = 0; index < std::ssize(scene.lights); ++index) {
    const FlatLight& light = scene.lights[index];
    const Arrival& arrival = flow.scratch.shadows.towards(scene, wave, index, {});
    for (int i = 0; i < wave.rays.count; ++i) {
      const Surface& surface = wave.surfaces[i];
      LightTerms terms =
          light_terms(light, surface, wave.rays.packets[i].direction, Coefficients(scene, wave, i), surface.hit, false);
      add(&Sighting::direct, i, let_through(arrival, i, surface.base * light.color * terms.diffuse));
    }
  }
  if (!scene.emitters.empty()) {
    sample_emitters(scene, wave, flow.scratch, static_cast<int>(rays.size()),
                    [&](int packet, const Vector& light) HWY_ATTR { add(&Sighting::emitted, packet, light); });
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
