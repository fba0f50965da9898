// Finds how much light gets from a wave's surfaces along their shadow rays.
#if defined(RAYDIAL_SHADOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SHADOWS_INL_H
#undef RAYDIAL_SHADOWS_INL_H
#else
#define RAYDIAL_SHADOWS_INL_H
#endif

#include <cstring>
#include "kernels/intersect-inl.h"
#include "kernels/lights-inl.h"
#include "kernels/surfaces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Where a light arrives, and with what tint.
struct Arrival {
  bool everywhere;  ///< Nothing is in the way of any ray, and `open` is not filled.
  bool tinted;      ///< Whether `tint` is filled.
  Packets<Mask> open;
  Packets<Vector> tint;
};

constexpr std::size_t mask_bytes = (lanes + 7) / 8;

/// An `Arrival` as `TileMemory` keeps it. Highway may read eight bytes for any mask.
struct KeptArrival {
  bool everywhere;
  std::array<std::uint8_t, max_packets * mask_bytes + 8> open;
};

struct ShadowQuery {
  KeptArrival* kept = nullptr;  ///< Where the answer is kept between frames, if anywhere.
  bool filled = false;          ///< It is there already.
  bool glass_blocks = false;
  bool may_dip = false;            ///< Rays may point below their own horizon, as those to a large light do.
  const PathEnds* ends = nullptr;  ///< If they are known.
};

class ShadowTracer {
 public:
  /// `aim(packet, ray)` sets the direction and `far` of a packet's rays, all of which `beam` holds.
  template <class Aim>
  HWY_INLINE const Arrival& trace(const FlatScene& scene, const Wave& wave, ShadowQuery query, bool coherent,
                                  const Beam& beam, const Aim& aim) {
    arrival_.tinted = false;
    const bool filters = scene.has_see_through;
    if (query.filled) recall(*query.kept, wave.rays.count);
    if (query.filled && !filters) return arrival_;

    const Candidates candidates = cull(*scene.geometry, beam, {.skip = query.may_dip ? -1 : wave.left_behind});
    arrival_.everywhere = candidates.empty();
    if (!arrival_.everywhere) {
      rays_.count = wave.rays.count;
      for (int i = 0; i < rays_.count; ++i) {
        Ray& ray = rays_.packets[i];
        ray.origin = wave.surfaces[i].origin;
        ray.near = 0.0F;
        aim(i, ray);
        if (query.filled) ray.far = select(arrival_.open[i], ray.far, out_of_use);
      }
      if (!query.filled) {
        Intersector<Query::any>(scene, rays_, coherent, filters ? Among::opaque : Among::all, query.ends)
            .trace(candidates);
      }
      for (int i = 0; i < rays_.count; ++i) arrival_.open[i] = rays_.packets[i].far > 0.0F;
    }
    if (query.kept != nullptr && !query.filled) keep(*query.kept, wave.rays.count);
    if (filters && !arrival_.everywhere && any_see_through(scene, candidates)) {
      filter(scene, wave, coherent, query.glass_blocks);
    }
    return arrival_;
  }

  /// For rays that go all ways from their surfaces, up to `reach`.
  template <class Aim>
  HWY_INLINE const Arrival& trace_around(const FlatScene& scene, const Wave& wave, ShadowQuery query, float reach,
                                         const Aim& aim) {
    return trace(scene, wave, query, false, {wave.bounds, Box::around({}, 1), reach}, aim);
  }

  HWY_NOINLINE const Arrival& towards(const FlatScene& scene, const Wave& wave, int index, ShadowQuery query) {
    if (!scene.shadows) {
      arrival_.everywhere = true;
      arrival_.tinted = false;
      return arrival_;
    }
    const FlatLight light = scene.lights[index];
    query.may_dip = light.radius > 0;
    const PathEnds ends{wave.eye, light.directional ? Box() : Box::around(light.position, light.radius)};
    if (wave.from_camera) query.ends = &ends;
    trace(scene, wave, query, wave.coherent, beam_towards(light, wave.bounds),
          [&](int packet, Ray& ray) HWY_ATTR HWY_FLATTEN { aim_at(light, index, wave, packet, ray); });
    if (scene.has_bump_shadows) shade_bumps(scene, wave, light, index);
    return arrival_;
  }

  /// The shadow ray stops just short of the light, so that a light on a surface still shines.
  static HWY_INLINE void aim_at(const FlatLight& light, int index, const Wave& wave, int packet, Ray& ray) {
    const Surface& surface = wave.surfaces[packet];
    Incident in = incident(light, surface.origin);
    Mask needed = surface.hit & (dot(surface.normal, in.direction) > 0.0F) & (in.cone > 0.0F);
    ray.direction = in.direction;
    Float distance = in.distance;
    if (light.radius > 0 && any(needed)) {
      Vector aside = in_tangent_plane(in.direction, wave.random(Dimension::light, index).disk(wave.seed(packet)));
      Vector target = mul_add(aside, light.radius, light.directional ? in.direction : in.direction * in.distance);
      ray.direction = normalize(target);
      if (!light.directional) distance = sqrt(squared_length(target));
    }
    const float margin = 4 * clearance_share;
    Float far = light.directional || light.endless
                    ? infinity
                    : mul_add(distance, 1 - margin, -margin * largest(abs(light.position)));
    ray.far = select(needed, max(far, tiny), out_of_use);
  }

 private:
  static Beam beam_towards(const FlatLight& light, const Box& start) {
    if (light.directional) return {start, Box::around(light.direction * -1, light.radius)};
    if (light.endless) return {start, {light.position - start.high, light.position - start.low}};
    return beam_between(start, Box::around(light.position, light.radius));
  }

  static bool any_see_through(const FlatScene& scene, const Candidates& candidates) {
    for (int i = 0; i < candidates.count; ++i) {
      if (scene.looks[candidates.primitives[i]].see_through) return true;
    }
    return !candidates.complete;
  }

  HWY_INLINE void keep(KeptArrival& kept, int count) const {
    kept.everywhere = arrival_.everywhere;
    for (int i = 0; i < count && !kept.everywhere; ++i) {
      hn::StoreMaskBits(FloatTag(), arrival_.open[i].raw, &kept.open[i * mask_bytes]);
    }
  }

  HWY_INLINE void recall(const KeptArrival& kept, int count) {
    arrival_.everywhere = kept.everywhere;
    for (int i = 0; i < count && !kept.everywhere; ++i) {
      arrival_.open[i] = {hn::LoadMaskBits(FloatTag(), &kept.open[i * mask_bytes])};
    }
  }

  HWY_INLINE void start_tint(int count) {
    for (int i = 0; i < count && !arrival_.tinted; ++i) arrival_.tint[i] = Vector(Float(1));
    arrival_.tinted = true;
  }

  /// Follows the open rays straight through glass and holes, surface by surface.
  HWY_NOINLINE void filter(const FlatScene& scene, const Wave& from, bool coherent, bool glass_blocks) {
    constexpr int most_layers = 64;
    Wave& wave = through_;
    wave.inherit(from);
    wave.depth = from.depth + deepest_wave;
    wave.pixel_width = wave.pixel_spread = 0;
    wave.rays.count = rays_.count;
    for (int i = 0; i < rays_.count; ++i) {
      wave.rays.packets[i] = rays_.packets[i];
      wave.rays.packets[i].primitive = -1;
      wave.lineages[i] = from.lineage(i);
    }
    for (int layer = 0; layer < most_layers; ++layer) {
      Intersector<Query::nearest>(scene, wave.rays, coherent, Among::see_through).trace();
      bool any_hit = false;
      for (int i = 0; i < rays_.count && !any_hit; ++i) any_hit = any(not_negative(wave.rays.packets[i].primitive));
      if (!any_hit) return;
      start_tint(rays_.count);
      SurfaceFinder(scene, wave).find();
      for (int i = 0; i < rays_.count; ++i) {
        Ray& ray = wave.rays.packets[i];
        const Surface& surface = wave.surfaces[i];
        if (any(surface.hit)) {
          const Coefficients material(scene, wave, i);
          Float reflected =
              refraction(abs(dot(surface.normal, ray.direction)), 1.0F / material[&FlatMaterial::ior]).reflectance;
          Float passed = glass_blocks ? 0.0F : material[&FlatMaterial::glass] * (1.0F - reflected);
          arrival_.tint[i] =
              select(surface.hit & ~wave.details[i].hole, arrival_.tint[i] * surface.base * passed, arrival_.tint[i]);
        }
        go_on(ray, surface, surface.hit & (largest(arrival_.tint[i]) > 0.0F), rays_.packets[i].far);
        ray.primitive = -1;
      }
    }
  }

  /// Steps across each bump map towards the light, until the ray is above the highest bump.
  HWY_NOINLINE void shade_bumps(const FlatScene& scene, const Wave& wave, const FlatLight& light, int index) {
    for (int i = 0; i < wave.rays.count; ++i) {
      const Relief& relief = wave.reliefs[i];
      Mask bumped = not_negative(relief.maps) & (arrival_.everywhere ? wave.surfaces[i].hit : arrival_.open[i]);
      if (none(bumped)) continue;
      start_tint(wave.rays.count);
      Ray ray;
      aim_at(light, index, wave, i, ray);
      for_each_distinct(relief.maps, bumped & (ray.far > 0.0F), [&](std::int32_t which, Mask active) HWY_ATTR {
        arrival_.tint[i] = only(~under_bump(scene.maps[which], relief, ray.direction, active), arrival_.tint[i]);
      });
    }
  }

  static HWY_INLINE Mask under_bump(const FlatMaps& maps, const Relief& relief, const Vector& to_light, Mask active) {
    constexpr float most_steps = 96;
    const Chart& chart = relief.chart;
    const MapLevel heights(maps.bump, only(active, relief.level));
    Float start = height_at(heights, chart.u, chart.v);
    Float rise = dot(relief.normal, to_light);
    Float run = (1.0F - start) * maps.bump_height / max(rise, 1e-3F);
    Pair span{dot(chart.u_gradient, to_light) * run, dot(chart.v_gradient, to_light) * run};
    Float texels = max(abs(span.x) * heights.width, abs(span.y) * heights.height);
    Float step = 1.0F / select(texels > 1.0F, min(texels, most_steps), 1.0F);
    Mask blocked = active & (rise <= 0.0F);
    for (Float t = step; any(active = active & ~blocked & (t < 1.0F)); t = t + step) {
      Float ground = height_at(heights, mul_add(span.x, t, chart.u), mul_add(span.y, t, chart.v));
      blocked = blocked | (active & (ground > mix(start, 1.0F, t) + 1 / 255.0F));
    }
    return blocked;
  }

  Rays rays_;
  Arrival arrival_;
  Wave through_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
