// Gathers a denoiser's guides from the camera's hits, and from what those show if they are mirrors or glass.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/wavefront-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Each sample is kept apart until the end, so the sums do not depend on which samples were traced together.
class GuideGatherer {
 public:
  explicit GuideGatherer(Wavefront& wavefront) : wavefront_(wavefront), wave_(wavefront.wave) {}

  /// Whether the guides lack this one of the job's samples, and none that comes before the job's.
  static bool wants(const TileJob& job, int sample) {
    const int number = job.first_sample + sample;
    return job.guides != nullptr && job.guides->samples >= job.first_sample && number >= job.guides->samples &&
           number < most_guide_samples;
  }

  /// The wave holds the camera's surfaces. `wires`, if given, are painted on them, so that a denoiser keeps them.
  HWY_NOINLINE void add_camera_hits(const TileJob& job, int sample, const TileColors* wires) {
    Sample& own = samples_[sample];
    const Vertices at{job, *job.scene, wave_, wavefront_.scratch, own.albedo, nullptr};
    for (int i = 0; i < max_packets; ++i) {
      Mask hit = wave_.surfaces[i].hit;
      Seen seen = look(at, i, onwards_);
      if (wires != nullptr) seen.albedo = mix(seen.albedo, load_colors(*wires, i), load_alpha(*wires, i));
      store_colors(seen.albedo, own.albedo, i);
      store_alpha(only(hit, 1.0F), own.albedo, i);
      store_colors(seen.normal, own.normal, i);
      store_alpha(only(hit, 1.0F / max(wave_.rays.packets[i].far, 1e-18F)), own.normal, i);
      add_to(job.guides->gloss, i, seen.gloss);
    }
  }

  /// Follows the mirrors and the glass that so many of the job's samples have met. No other ray may be waiting.
  HWY_NOINLINE void finish(const TileJob& job, int samples) {
    if (onwards_.size() > 0) follow(job, samples);
    TileGuides& sums = *job.guides;
    for (int sample = 0; sample < samples; ++sample) {
      if (!wants(job, sample)) continue;
      const Sample& own = samples_[sample];
      for (int i = 0; i < max_packets; ++i) {
        add_colors(load_colors(own.albedo, i), sums.albedo, i);
        add_colors(load_colors(own.normal, i), sums.normal, i);
        add_to(sums.albedo.alpha, i, load_alpha(own.albedo, i));
        add_to(sums.normal.alpha, i, load_alpha(own.normal, i));
        add_to(sums.albedo_squares, i, squared(mean(load_colors(own.albedo, i))));
      }
      ++sums.samples;
    }
  }

  /// They are of use only if none of the film's samples is missing.
  static HWY_NOINLINE void add_squares(const TileJob& job, std::span<const TileColors> samples) {
    TileGuides& sums = *job.guides;
    if (sums.squared_samples != job.first_sample) return;
    for (const TileColors& sample : samples) {
      for (int i = 0; i < max_packets; ++i) {
        add_to(sums.light_squares, i, squared(mean(load_colors(sample, i))));
        if (job.scene->transparent()) add_to(sums.alpha_squares, i, squared(load_alpha(sample, i)));
      }
      ++sums.squared_samples;
    }
  }

 private:
  static constexpr int most_bounces = 6;
  /// A mirror or glass keeps at least this share of the normal, so that its own outline shows.
  static constexpr float own_normal_share = 0.5F;

  struct Sample {
    TileColors albedo, normal;
  };

  /// All but the part that another ray is sent for.
  struct Seen {
    Vector albedo, normal;
    Float gloss;
  };

  static HWY_INLINE void add_to(TileGuides::Sums& sums, int packet, Float value) {
    float* at = &sums[static_cast<std::size_t>(packet) * lanes];
    store(load(at) + value, at);
  }

  static HWY_INLINE Vector dimmed(const Vector& light) { return light * (1.0F / max(largest(light), 1.0F)); }

  HWY_NOINLINE Seen look(const Vertices& at, int packet, RayQueue& queue) const {
    const Surface& surface = wave_.surfaces[packet];
    const Materials& materials = *at.scene.materials;
    Vector glow = escaped(at, packet);
    if (none(surface.hit)) return {dimmed(glow), grey(0.0F), 0.0F};
    if (materials.has_emission) glow = glow + only(surface.hit, wave_.details[packet].emission);
    const Bsdf bsdf = at.bsdf(packet);
    Vector albedo = grey(0.0F);
    bsdf.for_each_blurred([&](const BlurredLobe& lobe, LobeKind /*kind*/) HWY_ATTR { albedo = albedo + lobe.albedo; });
    Vector followed = grey(0.0F);
    if (materials.has_phong_mirrors || materials.has_pbr) {
      DeltaLobes lobes = bsdf.sharp_lobes(wave_.details[packet], {0.5F, 0.5F});
      wave_.add_schlick_lobes(materials, packet, lobes);
      albedo = albedo + lobes.reflected.weight + lobes.refracted.weight;
      followed = send_on(at, packet, lobes, queue);
    }
    Float whole = max(mean(albedo), 1e-6F);
    Float gloss = clamp(1.0F - mean(bsdf.diffuse_albedo()) / whole, 0.0F, 1.0F);
    return {only(surface.hit, clamp_albedo(albedo - followed)) + dimmed(glow),
            only(surface.hit, surface.normal * (1.0F - min(mean(followed) / whole, 1.0F) * (1 - own_normal_share))),
            only(surface.hit, gloss)};
  }

  static HWY_INLINE Vector clamp_albedo(const Vector& albedo) { return min(max(albedo, grey(0.0F)), grey(1.0F)); }

  /// Along the stronger lobe alone, since a choice by chance would be noise. Returns its weight where a ray was sent.
  HWY_INLINE Vector send_on(const Vertices& at, int packet, const DeltaLobes& lobes, RayQueue& queue) const {
    using namespace path_flag;
    constexpr float least_throughput = 0.1F;
    const Surface& surface = wave_.surfaces[packet];
    const Ray& ray = wave_.rays.packets[packet];
    PathState path = wave_.path(packet);
    Mask refracts = largest(lobes.refracted.weight) > largest(lobes.reflected.weight);
    Vector weight = clamp_albedo(select(refracts, lobes.refracted.weight, lobes.reflected.weight));
    Mask goes = surface.hit & (largest(weight * path.throughput) > least_throughput);
    if (wave_.depth >= std::min(at.scene.method.bounces, most_bounces) || none(goes)) return grey(0.0F);
    if (at.scene.materials->has_pbr && !wave_.pbr[packet].empty()) {
      goes = goes & (at.bsdf(packet).sample({0.5F, 0.5F}).sharp | ~wave_.pbr[packet].lanes_in_use);
    }
    if (at.scene.materials->has_fuzzed_mirrors) {
      goes = goes & (wave_.books[packet].fuzz < FuzzedMirrorBsdf::clear_fuzz);
    }
    Vector direction = normalize(select(refracts, lobes.refracted.direction, lobes.reflected.direction));
    Mask crosses = refracts & (dot(direction, surface.normal) < 0.0F);
    // Under an environment, the backdrop shows only through glass, and only if it is opaque.
    Mask loses_backdrop =
        mask_of(!at.scene.lights.environments.empty()) & (~refracts | mask_of(at.scene.transparent()));
    path.flags = select(loses_backdrop, Int(sees_environment), path.flags);
    path.throughput = path.throughput * weight;
    path.travelled = path.travelled + ray.far;
    Vector origin = select(crosses, hit_point(ray) * 2.0F - surface.origin, surface.origin);
    queue.push(goes, {origin, direction, 0.0F, infinity, no_primitive}, 0, path);
    return only(goes, weight);
  }

  HWY_NOINLINE void follow(TileJob job, int samples) {
    job.shares = nullptr;  // What these rays find is no light of the picture.
    std::swap(wavefront_.waiting, onwards_);
    wave_.kind = RayKind::bounced;
    wave_.culls_back_faces = false;
    wave_.sampling.first_sample = job.first_sample;
    wave_.sampling.samples = samples;
    const Vertices at{job, *job.scene, wave_, wavefront_.scratch, samples_[0].albedo, nullptr};
    for (wave_.depth = 1; wavefront_.waiting.size() > 0; ++wave_.depth) {
      wave_.coherence = wave_.depth > 2 ? Coherence::scattered : Coherence::coherent;
      wavefront_.for_each_wave(at.scene, [&]() HWY_ATTR {
        for (int i = 0; i < wave_.rays.count; ++i) add_to_samples(i, look(at, i, wavefront_.next));
      });
    }
  }

  HWY_INLINE void add_to_samples(int packet, const Seen& seen) {
    const PathState& path = wave_.paths[packet];
    Vector albedo = seen.albedo * path.throughput;
    Vector normal =
        seen.normal * (mean(path.throughput) * std::pow(1 - own_normal_share, static_cast<float>(wave_.depth)));
    for_each_bit(bits_of(first_lanes(wave_.ray_count - packet * lanes)), [&](int lane) HWY_ATTR {
      Sample& own = samples_[lane_of(path.slot, lane) / tile_pixels];
      const int slot = lane_of(path.slot, lane) % tile_pixels;
      own.albedo.set(slot, own.albedo.at(slot) + lane_of(albedo, lane));
      own.normal.set(slot, own.normal.at(slot) + lane_of(normal, lane));
    });
  }

  Wavefront& wavefront_;
  Wave& wave_;
  RayQueue onwards_;
  std::array<Sample, most_samples_at_once> samples_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
