// The ends of a wave's rays, and the light that each has gathered so far. The steps of the integrators add to it.
#pragma once

#include "integrators/cache/openings-inl.h"
#include "integrators/recorder-inl.h"
#include "integrators/splats-inl.h"
#include "lights/emitters-inl.h"
#include "lights/environment-inl.h"
#include "lights/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Memory that the steps reuse from wave to wave.
struct Scratch {
  ShadowTracer shadows;
  SplatGatherer splats;
  Packets<CachedLight> cached;
  Packets<ShadowRay> rays;
  Packets<AreaSample> areas;
  Packets<Vector> pending;  ///< What a shadow ray will bring if it is open.
  Packets<Vector> sky, environment, openness;
  Packets<DeltaLobe> refracted;
  Packets<Mask> is_glass;
};

/// Adds the light that a packet's rays have found to their pixels in one light's share.
HWY_NOINLINE void add_to_share(const Wave& wave, const LightShares& shares, int source, int packet,
                               const Vector& light) {
  if (source >= std::ssize(shares.lights)) return;
  TileColors& share = shares.lights[source];
  if (wave.from_camera()) return add_colors(light, share, packet);
  const PathState& path = wave.paths[packet];
  Vector counted = light * path.throughput;
  Mask adds = first_lanes(wave.ray_count - packet * lanes) & (largest(counted) > 0.0F);
  for_each_bit(bits_of(adds), [&](int lane) HWY_ATTR {
    const Float3 own = lane_of(counted, lane);
    for (int c = 0; c < 3; ++c) share.channels[c][lane_of(path.slot, lane) % tile_pixels] += own[c];
  });
}

struct Vertices {
  const TileJob& job;
  const FlatScene& scene;
  Wave& wave;
  Scratch& scratch;
  TileColors& colors;  ///< By ray, and not yet times its throughput.
  Recorder* recorder;
  bool only_where_seen = false;  ///< Surfaces that scattered rays hit reflect nothing.

  [[nodiscard]] int packets() const { return wave.rays.count; }
  [[nodiscard]] bool any_hit() const { return !wave.bounds.empty(); }
  [[nodiscard]] bool may_bounce() const { return wave.depth < scene.method.bounces; }
  /// False at the camera's own hits in the view of indirect light.
  [[nodiscard]] bool shows_direct() const { return !(scene.method.indirect_only && wave.from_camera()); }

  [[nodiscard]] HWY_INLINE Bsdf bsdf(int packet) const { return wave.bsdf(*scene.materials, packet); }

  /// The lanes whose reflected light is wanted.
  [[nodiscard]] HWY_INLINE Mask reflects(int packet) const {
    return only_where_seen ? wave.surfaces[packet].hit & wave.seen(packet) : wave.surfaces[packet].hit;
  }

  HWY_INLINE void add(Float3 RayRecord::*term, int packet, const Vector& light) const {
    if (HWY_UNLIKELY(recorder != nullptr)) recorder->term(term, packet, light);
    add_colors(light, colors, packet);
  }

  /// Tells which of the scene's lights something that is added came from, for the light passes.
  HWY_INLINE void credit(int source, int packet, const Vector& light) const {
    if (HWY_UNLIKELY(job.shares != nullptr)) add_to_share(wave, *job.shares, source, packet, light);
  }
  HWY_INLINE void credit(const std::vector<LightPart>& parts, int packet, const Vector& light) const {
    if (HWY_LIKELY(job.shares == nullptr)) return;
    for (const LightPart& part : parts) add_to_share(wave, *job.shares, part.source, packet, light * part.share);
  }

  /// Adds the light, and credits it.
  template <class Source>
  HWY_INLINE void add(Float3 RayRecord::*term, int packet, const Vector& light, const Source& source) const {
    add(term, packet, light);
    credit(source, packet, light);
  }

  /// The source that stands for all glowing surfaces.
  [[nodiscard]] int glow() const { return scene.lights.source_count; }

  /// The first sample's answers from the camera's hits are kept between frames. Each shadow ray has a channel there.
  [[nodiscard]] ShadowQuery kept(int channel) const {
    if (job.memory == nullptr || !wave.from_camera() || wave.sampling.first_sample > 0) return {};
    return {.kept = reinterpret_cast<KeptVisibility*>(job.memory->shadows) + channel,
            .filled = job.memory->has_shadows[channel] != 0};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
