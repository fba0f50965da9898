// Photon mapping: photons go from the lights and stay where they land, and each hit of the camera counts those around
// it.
#pragma once

#include "integrators/wavefront-inl.h"
#include "integrators/whitted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Photons thin out with the square of the distance by themselves. A lamp with no falloff undoes that at their first
/// matte surface, and one with a range fades them there.
HWY_INLINE Float gain_by_distance(const Wave& wave, const PhotonBatch& batch, int packet) {
  const bool has_range = batch.lamp != nullptr && batch.lamp->inverse_range > 0;
  if (!batch.unit_gain_distance && !has_range) return 1.0F;
  Float distance = wave.paths[packet].travelled + wave.rays.packets[packet].far;
  Float gain = batch.unit_gain_distance ? squared(distance * (1 / *batch.unit_gain_distance)) : 1.0F;
  if (has_range) gain = gain * range_window(*batch.lamp, distance);
  return select(wave.seen(packet) & wave.surfaces[packet].hit, gain, 1.0F);
}

/// An endless floor lights the subject from far away, where photons are few and strong. By the cosine alone they would
/// hit it too seldom to ever average out, so half of them are aimed at it, and count for less.
HWY_INLINE DirectionSample draw_towards(const LitRegion& region, const Surface& surface, Pair random) {
  const float radius = 1.25F * region.core;
  Vector to_center = Vector(region.center) - surface.origin;
  Float sine_squared = min(radius * radius / squared_length(to_center), 1.0F);
  Float share = only(sine_squared < 0.5F, 0.5F);
  Mask aimed = random.x < share;
  random.x = select(aimed, 2.0F * random.x, (random.x - share) / (1.0F - share));

  Vector axis = normalize(to_center);
  Float opening = max(sine_squared / (1.0F + sqrt(1.0F - sine_squared)), 1e-5F);
  Vector direction = select(aimed, sample_cone(axis, opening, random), sample_cosine(surface.normal, random));
  Mask in_cone = aimed | (1.0F - dot(direction, axis) < opening);
  return {direction,
          mix(cosine_pdf(max(dot(direction, surface.normal), 1e-6F)), only(in_cone, cone_pdf(opening)), share)};
}

HWY_NOINLINE void deposit(const FlatScene& scene, const Wave& wave, const PhotonBatch& batch,
                          std::vector<Photon>& landed) {
  for (int i = 0; i < wave.rays.count; ++i) {
    const Surface& surface = wave.surfaces[i];
    if (none(surface.hit)) continue;
    const PathState& path = wave.paths[i];
    Mask caustic = wave.seen(i);
    Mask lands = surface.hit & (largest(wave.bsdf(*scene.materials, i).diffuse_albedo()) > 0.0F) &
                 (~caustic | mask_of(batch.lamp != nullptr));
    Float strength = gather(batch.powers.data(), path.slot) * gain_by_distance(wave, batch, i);
    if (const Lamp* lamp = batch.lamp; lamp != nullptr && !lamp->distant()) {
      Vector leaving = gather3(&batch.rays.front().direction.x, path.slot * loose_ray_floats);
      strength = strength * with_kind(*lamp, [&](auto kind) HWY_ATTR { return kind.cone(*lamp, leaving); });
    }
    Vector power = path.throughput * strength;
    for_each_bit(bits_of(lands), [&](int lane) HWY_ATTR {
      landed.push_back({lane_of(surface.origin, lane), lane_of(surface.normal, lane), lane_of(power, lane),
                        lane_of(wave.rays.packets[i].primitive, lane)});
    });
  }
}

/// The first pass.
HWY_NOINLINE void follow_photons(Wavefront& wavefront, const FlatScene& scene, const PhotonBatch& batch,
                                 std::vector<Photon>& landed) {
  Wave& wave = wavefront.wave;
  wavefront.start_loose(batch.rays, batch.seed);
  for (; wavefront.waiting.size() > 0; ++wave.depth) {
    wavefront.for_each_wave(scene, [&]() HWY_ATTR {
      if (wave.depth > 0) deposit(scene, wave, batch, landed);
      // Every photon plays roulette, so that they all carry much the same power.
      Scatterer onwards(scene, wave, wavefront.scratch, wavefront.next, 1);
      onwards.follow_sharp_lobes(true);
      onwards.sample_matte_lobes(
          [&](int i) HWY_ATTR {
            const Bsdf bsdf = wave.bsdf(*scene.materials, i);
            return select(wave.seen(i) & mask_of(batch.from_sky), bsdf.sky_albedo(), bsdf.diffuse_albedo()) *
                   gain_by_distance(wave, batch, i);
          },
          [&](const Surface& surface, const Pair& random)
              HWY_ATTR { return draw_towards(batch.region, surface, random); });
    });
  }
}

/// The second pass. Photons bring the light of emitters only after its first bounce, so that is sampled here.
HWY_INLINE void gather_photons(Vertices at, Scatterer& onwards) {
  if (!at.any_hit()) return begin_with_escaped(at);
  at.only_where_seen = true;
  begin_with_direct_light(at);
  const auto albedo = [&](int i) HWY_ATTR { return only(at.reflects(i), at.bsdf(i).diffuse_albedo()); };
  if (at.may_bounce()) {
    add_emitter_sample(at, [&](int i, const Vector& to_light)
                               HWY_ATTR { return matte_value(albedo(i), at.wave.surfaces[i].normal, to_light); });
  }
  if (at.job.cache != nullptr) {
    at.scratch.splats.gather_light(*at.job.cache, at.wave, at.scratch.cached);
    for (int i = 0; i < at.packets(); ++i) at.add(&RayRecord::indirect, i, albedo(i) * at.scratch.cached[i].light);
  }
  if (at.shows_direct()) onwards.follow_sharp_lobes();
  if (at.scene.materials->has_emission) onwards.sample_matte_lobes(albedo);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
