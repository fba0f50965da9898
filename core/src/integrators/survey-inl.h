// Tells what loose rays hit, and how that is lit.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/lighting-inl.h"
#include "integrators/wavefront-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE void intersect_rays(Wavefront& wavefront, const FlatGeometry& geometry, Query query, Coherence coherence,
                                 std::span<const LooseRay> loose, std::span<Intersection> found) {
  Rays& rays = wavefront.wave.rays;
  wavefront.start_loose(loose, 0);
  wavefront.waiting.take(0, wavefront.wave);
  wavefront.waiting.clear();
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
  Surveyor(Wavefront& wavefront, const FlatScene& scene, std::span<ShadedHit> found)
      : wavefront_(wavefront), wave_(wavefront.wave), scene_(scene), found_(found) {}

  HWY_NOINLINE void survey(Survey survey, std::span<const LooseRay> rays, std::uint32_t seed) {
    wavefront_.start_loose(rays, seed);
    wave_.culls_back_faces = survey == Survey::as_seen;
    wavefront_.for_each_wave(scene_, [&]() HWY_ATTR {
      describe();
      if (survey == Survey::lighting && !wave_.bounds.empty()) measure_light();
    });
  }

 private:
  /// Calls `visit(hit, lane)` for a packet's rays.
  template <class Visit>
  HWY_INLINE void for_each_ray(int packet, const Visit& visit) {
    for (int lane = 0; lane < std::min(wave_.ray_count - packet * lanes, lanes); ++lane) {
      visit(found_[lane_of(wave_.paths[packet].slot, lane)], lane);
    }
  }

  HWY_INLINE void add(Float3 ShadedHit::*member, int packet, const Vector& light) {
    for_each_ray(packet, [&](ShadedHit& hit, int lane) HWY_ATTR { hit.*member += lane_of(light, lane); });
  }

  HWY_NOINLINE void describe() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const Ray& ray = wave_.rays.packets[i];
      const Surface& surface = wave_.surfaces[i];
      for_each_ray(i, [&](ShadedHit& hit, int lane) HWY_ATTR {
        hit = {lane_of(ray.primitive, lane), lane_of(ray.far, lane), lane_of(surface.origin, lane),
               lane_of(surface.normal, lane)};
      });
      if (any(surface.hit)) {
        const Bsdf bsdf = wave_.bsdf(*scene_.materials, i);
        add(&ShadedHit::diffuse_albedo, i, bsdf.diffuse_albedo());
        add(&ShadedHit::sky_albedo, i, bsdf.sky_albedo());
      }
      if (scene_.materials->has_emission) add(&ShadedHit::emission, i, emission_seen(wave_, i));
      if (scene_.lights.environments.empty()) continue;
      add(&ShadedHit::environment, i,
          blurred_environment(scene_.lights, select(surface.hit, surface.normal, ray.direction),
                              select(surface.hit, 1.0F, gathering_roughness)));
    }
  }

  HWY_NOINLINE void measure_light() {
    for (int index = 0; index < std::ssize(scene_.lights.lamps); ++index) {
      const Lamp& lamp = scene_.lights.lamps[index];
      const Visibility& visibility = trace_lamp(scene_, wave_, wavefront_.scratch, index);
      for (int i = 0; i < wave_.rays.count; ++i) {
        const Surface& surface = wave_.surfaces[i];
        Vector reflected =
            wave_.bsdf(*scene_.materials, i).diffuse_albedo() * irradiance(lamp, surface.origin, surface.normal);
        add(&ShadedHit::direct, i, let_through(visibility, i, only(surface.hit, reflected * lamp.color)));
      }
    }
    if (scene_.emitters.empty()) return;
    const Visibility& visibility = sample_emitters(scene_, wave_, wavefront_.scratch, wave_.ray_count,
                                                   [&](int i, const Vector& to_light) HWY_ATTR {
                                                     return matte_value(grey(1.0F), wave_.surfaces[i].normal, to_light);
                                                   });
    for (int i = 0; i < wave_.rays.count; ++i) {
      add(&ShadedHit::emitted, i, let_through(visibility, i, wavefront_.scratch.pending[i]));
    }
  }

  Wavefront& wavefront_;
  Wave& wave_;
  const FlatScene& scene_;
  std::span<ShadedHit> found_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
