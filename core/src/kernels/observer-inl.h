// The shader tells an observer every term that it adds. For frames the observer is empty and costs nothing.
#if defined(RAYDIAL_OBSERVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_OBSERVER_INL_H
#undef RAYDIAL_OBSERVER_INL_H
#else
#define RAYDIAL_OBSERVER_INL_H
#endif

#include "kernels/shadows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Unobserved {
  static constexpr bool watches = false;

  void surfaces(const Wave& /*wave*/) {}
  void term(Float3 RayRecord::* /*which*/, int /*packet*/, const Vector& /*color*/) {}
  void sky(int /*packet*/, const Vector& /*light*/) {}
  void light(int /*index*/, int /*packet*/, const LightTerms& /*terms*/, const Vector& /*tint*/,
             const Vector& /*diffuse*/, const Vector& /*specular*/) {}
  void colors(const TileColors& /*colors*/) {}
};

/// Writes down the lanes that belong to one pixel.
class Recorder {
 public:
  static constexpr bool watches = true;

  Recorder(const FlatScene& scene, Probe& probe) : scene_(scene), probe_(probe) {}

  HWY_NOINLINE void surfaces(const Wave& wave) {
    wave_ = &wave;
    watched_.clear();
    for (int packet = 0; packet < wave.rays.count; ++packet) {
      Lineage lineage = wave.lineage(packet);
      const Ray& ray = wave.rays.packets[packet];
      for (int lane = 0; lane < lanes; ++lane) {
        if (lane_of(lineage.slot, lane) != probe_.slot) continue;
        watched_.push_back({packet, lane, probe_.rays.size()});
        probe_.rays.push_back({.path = static_cast<std::uint32_t>(lane_of(lineage.path, lane)),
                               .origin = lane_of(ray.origin, lane),
                               .direction = lane_of(ray.direction, lane),
                               .weight = lane_of(lineage.weight, lane),
                               .primitive = lane_of(ray.primitive, lane),
                               .face = lane_of(wave.rays.faces[packet].face, lane),
                               .distance = lane_of(ray.far, lane),
                               .normal = lane_of(wave.surfaces[packet].normal, lane),
                               .base = lane_of(wave.surfaces[packet].base, lane),
                               .lights = std::vector<LightRecord>(scene_.lights.size())});
      }
    }
  }

  HWY_NOINLINE void term(Float3 RayRecord::*which, int packet, const Vector& color) {
    for (const Watched& w : watched_) {
      RayRecord& record = probe_.rays[w.record];
      if (w.packet == packet) record.*which += lane_of(color, w.lane) * record.weight;
    }
  }

  HWY_NOINLINE void sky(int packet, const Vector& light) {
    for (const Watched& w : watched_) {
      if (w.packet == packet) probe_.rays[w.record].sky = lane_of(light, w.lane);
    }
  }

  HWY_NOINLINE void light(int index, int packet, const LightTerms& terms, const Vector& tint, const Vector& diffuse,
                          const Vector& specular) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      if (w.packet != packet || ray.primitive < 0) continue;
      LightRecord& record = ray.lights[index];
      record = {.direction = lane_of(terms.in.direction, w.lane),
                .distance = lane_of(terms.in.distance, w.lane),
                .n_dot_l = lane_of(terms.n_dot_l, w.lane),
                .highlight_cosine = lane_of(terms.highlight_cosine, w.lane),
                .falloff = lane_of(terms.in.falloff, w.lane),
                .cone = lane_of(terms.in.cone, w.lane),
                .arriving = lane_of(only(terms.lit, tint), w.lane),
                .diffuse = lane_of(diffuse, w.lane) * ray.weight,
                .specular = lane_of(specular, w.lane) * ray.weight};
      record.shadow_direction = record.direction;
      if (record.n_dot_l > 0 && record.cone > 0 && largest(record.arriving) == 0) name_blocker(index, w, ray, record);
    }
  }

  HWY_NOINLINE void colors(const TileColors& colors) {
    for (int packet = 0; packet < wave_->rays.count; ++packet) {
      term(&RayRecord::color, packet, load_colors(colors, packet));
    }
  }

 private:
  struct Watched {
    int packet, lane;
    std::size_t record;
  };

  /// Shadow rays stop at anything, so the nearest blocker takes the same ray again. If there is none, the surface's own
  /// bumps or horizon were in the way.
  HWY_INLINE void name_blocker(int index, const Watched& w, const RayRecord& hit, LightRecord& record) {
    record.blocker = hit.primitive;
    record.blocker_face = hit.face;
    for (const Among among : {Among::opaque, Among::see_through}) {
      Ray& ray = rays_->packets[0];
      ray = {wave_->surfaces[w.packet].origin, Vector(Float(0)), 0.0F, 0.0F, -1};
      ShadowTracer::aim_at(scene_.lights[index], index, *wave_, w.packet, ray);
      rays_->count = 1;
      Intersector<Query::nearest>(scene_, *rays_, false, among).trace();
      record.shadow_direction = lane_of(ray.direction, w.lane);
      if (lane_of(ray.primitive, w.lane) < 0) continue;
      record.blocker = lane_of(ray.primitive, w.lane);
      record.blocker_face = lane_of(rays_->faces[0].face, w.lane);
      record.blocker_distance = lane_of(ray.far, w.lane);
      return;
    }
  }

  const FlatScene& scene_;
  Probe& probe_;
  const Wave* wave_ = nullptr;
  std::vector<Watched> watched_;
  std::unique_ptr<Rays> rays_ = std::make_unique<Rays>();
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
