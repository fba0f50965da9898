// The integrators tell a recorder every term that they add, if there is one.
#pragma once

#include "integrators/cache/guiding-inl.h"
#include "integrators/shadows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What a surface makes of an area lamp, as factors on the lamp's colour.
struct AreaLight {
  Vector arriving;  ///< What shadows and glass let through.
  Float share;      ///< Of the surface's view.
  Vector diffuse, specular;
  bool is_weighted = false;  ///< By MIS.
};

/// Writes down the lanes that belong to one pixel.
class Recorder {
 public:
  Recorder(const FlatScene& scene, Wave& wave, Probe& probe) : scene_(scene), wave_(wave), probe_(probe) {}

  /// To be called for each wave, once its surfaces are found.
  HWY_NOINLINE void begin_wave() {
    watched_.clear();
    for (int index = 0; index < wave_.ray_count; ++index) {
      const auto [packet, lane] = std::div(index, lanes);
      PathState path = wave_.path(packet);
      if (lane_of(path.slot, lane) != probe_.slot) continue;
      const auto id = static_cast<std::uint32_t>(lane_of(path.path, lane));
      // A path that did not end in the cache comes again in a later wave.
      if (const auto known = std::ranges::find(probe_.rays, id, &RayRecord::path); known != probe_.rays.end()) {
        watched_.push_back({packet, lane, static_cast<std::size_t>(known - probe_.rays.begin())});
        continue;
      }
      const Ray& ray = wave_.rays.packets[packet];
      const std::int32_t primitive = lane_of(ray.primitive, lane);
      watched_.push_back({packet, lane, probe_.rays.size()});
      probe_.rays.push_back({.path = id,
                             .origin = lane_of(ray.origin, lane),
                             .direction = lane_of(ray.direction, lane),
                             .throughput = lane_of(path.throughput, lane),
                             .primitive = primitive,
                             .face = scene_.geometry->face_index(primitive, lane_of(wave_.rays.faces[packet], lane)),
                             .distance = lane_of(ray.far, lane),
                             .normal = lane_of(wave_.surfaces[packet].normal, lane),
                             .base = lane_of(wave_.surfaces[packet].base, lane),
                             .surface = {lane},
                             .lamps = std::vector<LampRecord>(scene_.lights.lamps.size()),
                             .on_cove = primitive == no_primitive && lane_of(wave_.surfaces[packet].hit, lane)});
      if (const Materials& all = *scene_.materials; all.has_phong_glass || all.has_pbr || all.has_schlick_glass) {
        probe_.rays.back().leaves_glass = !lane_of(wave_.details[packet].entering, lane);
      }
      const FlatMaterial* material = primitive != no_primitive ? &scene_.materials->of(primitive) : nullptr;
      if (material != nullptr && (material->maps != nullptr || material->model != MaterialModel::phong)) {
        SurfaceFinder(scene_, wave_).take_notes(packet, probe_.rays.back().surface);
      }
    }
  }

  HWY_NOINLINE void term(Float3 RayRecord::*which, int packet, const Vector& color) {
    for (const Watched& w : watched_) {
      RayRecord& record = probe_.rays[w.record];
      if (w.packet == packet) record.*which += lane_of(color, w.lane) * record.throughput;
    }
  }

  HWY_NOINLINE void sky(int packet, const Vector& light) {
    for (const Watched& w : watched_) {
      if (w.packet == packet) probe_.rays[w.record].sky = lane_of(light, w.lane);
    }
  }

  /// `value` is the BSDF's for the lamp's direction, and `chosen` the probability that this lamp was.
  HWY_NOINLINE void lamp(int index, int packet, Mask lanes_asking, Mask reached, const Vector& tint, Float chosen,
                         const BsdfValue& value) {
    const Lamp& own = scene_.lights.lamps[index];
    Incident in = incident(own, wave_.surfaces[packet].origin);
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      if (w.packet != packet || !lane_of(lanes_asking, w.lane)) continue;
      LampRecord& record = ray.lamps[index];
      record = {.direction = lane_of(in.direction, w.lane),
                .distance = lane_of(in.distance, w.lane),
                .n_dot_l = dot(lane_of(in.direction, w.lane), ray.normal),
                .falloff = lane_of(in.falloff, w.lane),
                .cone = lane_of(in.cone, w.lane),
                .chosen = lane_of(chosen, w.lane),
                .bsdf = {w.lane}};
      if (record.n_dot_l > 0) record.arriving = lane_of(only(reached, tint), w.lane);
      const Float3 light =
          own.color * record.arriving * ray.throughput * (record.falloff * record.cone / record.chosen);
      record.diffuse = light * lane_of(value.diffuse, w.lane);
      record.specular = light * lane_of(value.specular, w.lane);
      (void)wave_.bsdf(*scene_.materials, packet)
          .evaluate_for_lamp(in.direction, reached, wave_.seen(packet), &record.bsdf);
      for (BsdfTerm& term : record.bsdf.terms) term.value = term.value * light;
      record.shadow_direction = record.direction;
      const bool is_lit = record.n_dot_l > 0 && lane_of(in.shines(), w.lane);
      if (is_lit && largest(record.arriving) == 0) {
        name_blocker(shadow_ray_to(own, index, wave_, packet), w, ray, record);
      }
    }
  }

  HWY_NOINLINE void area_lamp(int index, int packet, Mask lanes_asking, const AreaSample& sample,
                              const ShadowRay& aimed, const AreaLight& light) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      if (w.packet != packet || !lane_of(lanes_asking, w.lane)) continue;
      const Float3 direction = lane_of(sample.point.direction, w.lane);
      const float share = lane_of(light.share, w.lane);
      const bool is_lit = lane_of(sample.share, w.lane) > 0 && share > 0;
      LampRecord& record = ray.lamps[index];
      record = {.direction = direction,
                .distance = lane_of(sample.point.distance, w.lane),
                .n_dot_l = dot(direction, ray.normal),
                .falloff = is_lit ? share : 1,
                .cone = is_lit ? 1.0F : 0.0F,
                .arriving = lane_of(light.arriving, w.lane),
                .shadow_direction = direction};
      if (!is_lit) continue;
      const auto note = [&](std::string_view name, std::string_view formula, const Vector& reflected) HWY_ATTR {
        const Float3 own = lane_of(reflected, w.lane);
        const Float3 value = own * scene_.lights.lamps[index].color * record.arriving * ray.throughput;
        if (largest(own) > 0) record.bsdf.terms.push_back({name, formula, {own * (1 / share)}, {}, value});
        return value;
      };
      record.diffuse = note("diffuse", light.is_weighted ? "albedo and MIS weight {}" : "albedo {}", light.diffuse);
      record.specular = note("specular", light.is_weighted ? "gloss and MIS weight {}" : "gloss {}", light.specular);
      if (largest(record.arriving) == 0) name_blocker(aimed, w, ray, record);
    }
  }

  HWY_NOINLINE void lamp_met(int index, int packet, Mask meets, const Vector& light) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      if (w.packet != packet || !lane_of(meets, w.lane)) continue;
      ray.lamps_met.push_back({index, lane_of(light, w.lane) * ray.throughput});
    }
  }

  /// `indices` is negative where the camera sees no lamp.
  HWY_NOINLINE void lamp_seen(int packet, Int indices) {
    for (const Watched& w : watched_) {
      const std::int32_t index = lane_of(indices, w.lane);
      if (w.packet != packet || index < 0) continue;
      probe_.rays[w.record].lamps_met = {{index, scene_.lights.lamps[index].color}};
      probe_.rays[w.record].ends_at_lamp = true;
    }
  }

  /// One direction that was drawn towards the environment, and the light that it counts for.
  HWY_NOINLINE void environment_sample(int packet, const Vector& direction, const Vector& light) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      if (w.packet != packet || ray.primitive == no_primitive) continue;
      TermNotes notes{w.lane};
      (void)wave_.bsdf(*scene_.materials, packet).evaluate(direction, wave_.surfaces[packet].hit, &notes);
      std::erase_if(notes.terms, [](const BsdfTerm& term) { return largest(term.value) <= 0; });
      for (BsdfTerm& term : notes.terms) term.value = term.value * lane_of(light, w.lane) * ray.throughput;
      ray.lookups.push_back({lane_of(direction, w.lane), lane_of(light, w.lane), true, notes.terms});
    }
  }

  /// Draws the path's next direction again, from the same numbers.
  HWY_NOINLINE void bounce(const BounceSampler& bounces) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      const Bsdf bsdf = wave_.bsdf(*scene_.materials, w.packet);
      BsdfSample sample = bounces.draw(w.packet, bsdf);
      if (ray.primitive == no_primitive || !lane_of(sample.has_pdf & (sample.pdf > 0.0F), w.lane)) continue;
      TermNotes notes{w.lane};
      (void)bsdf.evaluate(sample.direction, wave_.surfaces[w.packet].hit, &notes);
      if (lane_of(sample.one_lobe, w.lane)) {
        std::erase_if(notes.terms, [&](const BsdfTerm& term) {
          return (term.name == Diffuse::name) != lane_of(sample.diffuse, w.lane);
        });
      }
      float sum = tiny;
      for (const BsdfTerm& term : notes.terms) sum += mean(term.value);
      for (BsdfTerm& term : notes.terms) term.value = term.value * (mean(lane_of(sample.weight, w.lane)) / sum);
      ray.bounce = notes.terms;
    }
  }

  HWY_NOINLINE void ending(int packet, Mask ends, const Vector& light) {
    for (const Watched& w : watched_) {
      if (w.packet == packet && lane_of(ends, w.lane)) probe_.rays[w.record].in_cache = lane_of(light, w.lane);
    }
  }

  HWY_NOINLINE void environment_lobe(int packet, const BlurredLobe& lobe, const Vector& light) {
    for (const Watched& w : watched_) {
      RayRecord& ray = probe_.rays[w.record];
      const Float3 albedo = lane_of(lobe.albedo, w.lane);
      if (w.packet != packet || ray.primitive == no_primitive || !(largest(albedo) > 0)) continue;
      const BsdfTerm term{lobe.name, "albedo {}", {albedo}, {}, albedo * lane_of(light, w.lane) * ray.throughput};
      ray.lookups.push_back({lane_of(lobe.axis, w.lane), lane_of(light, w.lane), false, {term}});
    }
  }

  HWY_NOINLINE void end_wave(const TileColors& colors) {
    for (int packet = 0; packet < wave_.rays.count; ++packet) {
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
  HWY_NOINLINE void name_blocker(const ShadowRay& aimed, const Watched& w, const RayRecord& hit, LampRecord& record) {
    record.blocker = hit.primitive;
    record.blocker_face = hit.face;
    record.shadow_direction = lane_of(aimed.direction, w.lane);
    for (const std::uint8_t kinds :
         std::array<std::uint8_t, 2>{opacity::opaque, opacity::glass | opacity::pane | opacity::holes}) {
      Ray& ray = rays_->packets[0];
      ray = {wave_.surfaces[w.packet].origin, aimed.direction, 0.0F, aimed.far, no_primitive};
      rays_->count = 1;
      Intersector<Query::nearest>(*scene_.geometry, *rays_, Coherence::scattered,
                                  {scene_.materials->opacities.data(), kinds})
          .trace();
      if (lane_of(ray.primitive, w.lane) == no_primitive) continue;
      record.blocker = lane_of(ray.primitive, w.lane);
      record.blocker_face = scene_.geometry->face_index(record.blocker, lane_of(rays_->faces[0], w.lane));
      record.blocker_distance = lane_of(ray.far, w.lane);
      return;
    }
  }

  const FlatScene& scene_;
  Wave& wave_;
  Probe& probe_;
  std::vector<Watched> watched_;
  std::unique_ptr<Rays> rays_ = std::make_unique<Rays>();
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
