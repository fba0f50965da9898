// Tells what loose rays hit, and how that is lit.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/flow-inl.h"
#include "integrators/lighting-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE void intersect_rays(Flow& flow, const FlatGeometry& geometry, Query query, Coherence coherence,
                                 std::span<const LooseRay> loose, std::span<Intersection> found) {
  Rays& rays = flow.wave.rays;
  flow.start_loose(loose, 0);
  flow.waiting.take(0, flow.wave);
  flow.waiting.clear();
  if (query == Query::any) Intersector<Query::any>(geometry, rays, coherence).trace();
  if (query == Query::nearest) Intersector<Query::nearest>(geometry, rays, coherence).trace();
  for (int i = 0; i < std::ssize(loose); ++i) {
    const auto [packet, lane] = std::div(i, lanes);
    const std::int32_t primitive = lane_of(rays.packets[packet].primitive, lane);
    const float far = lane_of(rays.packets[packet].far, lane);
    found[i] = {far < loose[i].far, primitive, geometry.face_index(primitive, lane_of(rays.faces[packet], lane)), far};
  }
}

class Surveyor {
 public:
  Surveyor(Flow& flow, const FlatScene& scene, std::span<Sighting> found)
      : flow_(flow), wave_(flow.wave), scene_(scene), found_(found) {}

  HWY_NOINLINE void survey(Survey survey, std::span<const LooseRay> rays, std::uint32_t seed) {
    flow_.start_loose(rays, seed);
    wave_.culls_back_faces = survey == Survey::as_seen;
    flow_.for_each_wave(scene_, [&]() HWY_ATTR {
      describe();
      if (survey == Survey::lighting && !wave_.bounds.empty()) measure_light();
    });
  }

 private:
  /// Calls `visit(sighting, lane)` for a packet's rays.
  template <class Visit>
  HWY_INLINE void for_each_ray(int packet, const Visit& visit) {
    for (int lane = 0; lane < std::min(wave_.ray_count - packet * lanes, lanes); ++lane) {
      visit(found_[lane_of(wave_.paths[packet].slot, lane)], lane);
    }
  }

  HWY_INLINE void add(Float3 Sighting::*member, int packet, const Vector& light) {
    for_each_ray(packet, [&](Sighting& sighting, int lane) HWY_ATTR { sighting.*member += lane_of(light, lane); });
  }

  HWY_NOINLINE void describe() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const Ray& ray = wave_.rays.packets[i];
      const Surface& surface = wave_.surfaces[i];
      for_each_ray(i, [&](Sighting& sighting, int lane) HWY_ATTR {
        sighting = {lane_of(ray.primitive, lane), lane_of(ray.far, lane), lane_of(surface.origin, lane),
                    lane_of(surface.normal, lane)};
      });
      if (any(surface.hit)) {
        const Bsdf bsdf = wave_.bsdf(*scene_.materials, i);
        add(&Sighting::diffuse_albedo, i, bsdf.diffuse_albedo());
        add(&Sighting::sky_albedo, i, bsdf.sky_albedo());
      }
      if (scene_.materials->has_emission) add(&Sighting::emission, i, emission_seen(wave_, i));
      if (scene_.lights.environments.empty()) continue;
      add(&Sighting::environment, i,
          blurred_environment(scene_.lights, select(surface.hit, surface.normal, ray.direction),
                              select(surface.hit, 1.0F, gathering_roughness)));
    }
  }

  HWY_NOINLINE void measure_light() {
    for (int index = 0; index < std::ssize(scene_.lights.lamps); ++index) {
      const Lamp& lamp = scene_.lights.lamps[index];
      const Arrival& arrival = flow_.scratch.shadows.towards(scene_, wave_, index, {});
      for (int i = 0; i < wave_.rays.count; ++i) {
        const Surface& surface = wave_.surfaces[i];
        Incident in = incident(lamp, surface.origin);
        Vector reflected =
            matte_value(wave_.bsdf(*scene_.materials, i).diffuse_albedo(), surface.normal, in.direction).diffuse;
        add(&Sighting::direct, i,
            let_through(arrival, i, only(surface.hit, reflected * lamp.color * (in.falloff * in.cone))));
      }
    }
    if (scene_.emitters.empty()) return;
    const Arrival& arrival =
        sample_emitters(scene_, wave_, flow_.scratch, wave_.ray_count, [&](int i, const Vector& to_light) HWY_ATTR {
          return matte_value(grey(1.0F), wave_.surfaces[i].normal, to_light);
        });
    for (int i = 0; i < wave_.rays.count; ++i) {
      add(&Sighting::emitted, i, let_through(arrival, i, flow_.scratch.pending[i]));
    }
  }

  Flow& flow_;
  Wave& wave_;
  const FlatScene& scene_;
  std::span<Sighting> found_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
