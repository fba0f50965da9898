// Finds how much light gets from a wave's surfaces along their shadow rays.
#pragma once

#include "accel/intersect-inl.h"
#include "integrators/panes-inl.h"
#include "integrators/surfaces-inl.h"
#include "lights/lamps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Which of a wave's shadow rays reach their light, and what glass and holes leave of it.
struct Visibility {
  bool everywhere;  ///< Nothing is in the way of any ray, and `open` is not filled.
  bool tinted;      ///< Whether `tint` is filled.
  Packets<Mask> open;
  Packets<Vector> tint;
};

constexpr std::size_t mask_bytes = (lanes + 7) / 8;

/// A `Visibility` as `TileMemory` keeps it. Highway may read eight bytes for any mask.
struct KeptVisibility {
  bool everywhere;
  std::array<std::uint8_t, max_packets * mask_bytes + 8> open;
};

struct ShadowQuery {
  KeptVisibility* kept = nullptr;  ///< Where the answer is kept between frames, if anywhere.
  bool filled = false;             ///< It is there already.
  bool glass_blocks = false;
  bool panes_pass = false;  ///< Even if other glass blocks.
  bool may_dip = false;     ///< Rays may point below their own horizon, as those to a large light do.
  bool passes_cove = false;
  const PathEnds* ends = nullptr;  ///< If they are known.
};

HWY_INLINE Vector let_through(const Visibility& visibility, int packet, const Vector& light) {
  Vector open = visibility.everywhere ? light : only(visibility.open[packet], light);
  return visibility.tinted ? open * visibility.tint[packet] : open;
}

HWY_INLINE ShadowRay shadow_ray_to(const Lamp& lamp, int index, const Wave& wave, int packet) {
  const Surface& surface = wave.surfaces[packet];
  Incident in = incident(lamp, surface.origin);
  Mask needed = surface.hit & (dot(surface.normal, in.direction) > 0.0F) & (in.cone > 0.0F);
  return shadow_ray(lamp, in, needed, [&]() HWY_ATTR {
    return sample_disk(wave.random(Dimension::lamp, index).square(wave.seed(packet)));
  });
}

class ShadowTracer {
 public:
  HWY_NOINLINE const Visibility& towards(const FlatScene& scene, const Wave& wave, int index, ShadowQuery query) {
    if (!scene.method.shadows) return unblocked();
    const Lamp lamp = scene.lights.lamps[index];
    if (lamp.is_out_of_range(wave.bounds)) return unblocked();  // Its falloff leaves nothing to block.
    query.may_dip = lamp.radius > 0;
    const PathEnds ends{wave.eye,
                        with_kind(lamp, [&](auto kind) { return kind.body(lamp); }),
                        {.single_sided = scene.materials->single_sided.data()}};
    if (wave.from_camera()) query.ends = &ends;
    const auto aim = [&wave, lamp, index](int packet)
                         HWY_ATTR HWY_FLATTEN { return shadow_ray_to(lamp, index, wave, packet); };
    trace(scene, wave, query, wave.coherence,
          with_kind(lamp, [&](auto kind) { return kind.shadow_beam(lamp, wave.bounds); }), aim);
    if (scene.materials->has_bump_shadows) {
      for (int i = 0; i < wave.rays.count; ++i) {
        if (any(wave.height_fields[i].casts_shadows)) shade_bumps(scene, wave, i, aim(i));
      }
    }
    return visibility_;
  }

  /// For rays that end on an area lamp.
  HWY_NOINLINE const Visibility& towards(const FlatScene& scene, const Wave& wave, const Lamp& lamp, ShadowQuery query,
                                         const Packets<ShadowRay>& rays) {
    if (!scene.method.shadows) return unblocked();
    query.may_dip = true;
    trace(scene, wave, query, wave.coherence, AreaLamp::shadow_beam(lamp, wave.bounds), Listed{rays});
    for (int i = 0; i < wave.rays.count && scene.materials->has_bump_shadows; ++i) shade_bumps(scene, wave, i, rays[i]);
    return visibility_;
  }

  /// For rays that go all ways from their surfaces, no further than `reach`.
  HWY_NOINLINE const Visibility& along(const FlatScene& scene, const Wave& wave, ShadowQuery query, float reach,
                                       const Packets<ShadowRay>& rays) {
    trace(scene, wave, query, Coherence::scattered, {wave.bounds, Box::around({}, 1), reach}, Listed{rays});
    if (scene.cove && wave.meets_cove && !query.passes_cove) block_by_cove(scene, wave, rays);
    return visibility_;
  }

  /// The same for rays that each go to a lamp of their own.
  HWY_INLINE const Visibility& towards_each(const FlatScene& scene, const Wave& wave, const Packets<ShadowRay>& rays,
                                            ShadowQuery query = {}) {
    if (!scene.method.shadows) return unblocked();
    query.may_dip = query.passes_cove = true;
    along(scene, wave, query, infinity, rays);
    for (int i = 0; i < wave.rays.count && scene.materials->has_bump_shadows; ++i) shade_bumps(scene, wave, i, rays[i]);
    return visibility_;
  }

 private:
  struct Listed {
    const Packets<ShadowRay>& rays;
    HWY_INLINE ShadowRay operator()(int packet) const { return rays[packet]; }
  };

  HWY_NOINLINE void block_by_cove(const FlatScene& scene, const Wave& wave, const Packets<ShadowRay>& rays) {
    const CoveSurface cove(scene);
    for (int i = 0; i < wave.rays.count; ++i) {
      Mask passes = cove.distance(wave.surfaces[i].origin, rays[i].direction, false) >= rays[i].far;
      visibility_.open[i] = visibility_.everywhere ? passes : passes & visibility_.open[i];
    }
    visibility_.everywhere = false;
  }

  const Visibility& unblocked() {
    visibility_.everywhere = true;
    visibility_.tinted = false;
    return visibility_;
  }

  /// `aim(packet)` gives a packet's rays, all of which `beam` holds.
  template <class Aim>
  HWY_INLINE void trace(const FlatScene& scene, const Wave& wave, ShadowQuery query, Coherence coherence,
                        const Beam& beam, const Aim& aim) {
    const Materials& materials = *scene.materials;
    // What is kept between frames must not depend on the method.
    const std::uint8_t glass = opacity::glass | (query.panes_pass ? 0 : opacity::pane);
    const std::uint8_t stoppers = opacity::opaque | (query.glass_blocks && query.kept == nullptr ? glass : 0);
    const Subset filters{.kinds = materials.opacities.data(),
                         .wanted = static_cast<std::uint8_t>(materials.all_opacities & ~stoppers),
                         .decals = materials.any_decals()};
    visibility_.tinted = false;
    if (query.filled) recall(*query.kept, wave.rays.count);
    if (query.filled && filters.wanted == 0) return;

    rays_.beam = coherence == Coherence::coherent ? beam : Beam();
    const Candidates candidates =
        cull(*scene.geometry, beam, {.skip = query.may_dip ? no_primitive : wave.left_behind});
    visibility_.everywhere = candidates.empty();
    if (!visibility_.everywhere) {
      make_rays(wave, query.filled, aim);
      if (!query.filled) {
        const Subset among = filters.wanted != 0 ? Subset{filters.kinds, stoppers} : Subset();
        Intersector<Query::any>(*scene.geometry, rays_, coherence, among, query.ends).trace(candidates);
      }
      for (int i = 0; i < rays_.count; ++i) visibility_.open[i] = in_use(rays_.packets[i]);
    }
    if (query.kept != nullptr && !query.filled) keep(*query.kept, wave.rays.count);
    if (filters.wanted != 0 && !visibility_.everywhere) {
      filter(scene, wave, coherence, candidates, filters, query);
    }
  }

  template <class Aim>
  HWY_NOINLINE HWY_FLATTEN void make_rays(const Wave& wave, bool only_open, Aim aim) {
    const int count = rays_.count = wave.rays.count;
    for (int i = 0; i < count; ++i) {
      Ray& ray = rays_.packets[i];
      ShadowRay aimed = aim(i);
      ray.origin = wave.surfaces[i].origin;
      ray.direction = aimed.direction;
      ray.near = 0.0F;
      ray.far = only_open ? select(visibility_.open[i], aimed.far, out_of_use) : aimed.far;
    }
  }

  HWY_INLINE void keep(KeptVisibility& kept, int count) const {
    kept.everywhere = visibility_.everywhere;
    for (int i = 0; i < count && !kept.everywhere; ++i) {
      hn::StoreMaskBits(FloatTag(), visibility_.open[i].raw, &kept.open[i * mask_bytes]);
    }
  }

  HWY_INLINE void recall(const KeptVisibility& kept, int count) {
    visibility_.everywhere = kept.everywhere;
    for (int i = 0; i < count && !kept.everywhere; ++i) {
      visibility_.open[i] = {hn::LoadMaskBits(FloatTag(), &kept.open[i * mask_bytes])};
    }
  }

  HWY_INLINE void start_tint(int count) {
    for (int i = 0; i < count && !visibility_.tinted; ++i) visibility_.tint[i] = grey(1.0F);
    visibility_.tinted = true;
  }

  /// Follows the open rays straight through glass and holes, surface by surface.
  HWY_NOINLINE void filter(const FlatScene& scene, const Wave& from, Coherence coherence, const Candidates& candidates,
                           Subset filters, const ShadowQuery& query) {
    const auto listed = std::span(candidates.primitives).first(candidates.count);
    if (candidates.complete && std::ranges::none_of(listed, [&](std::int32_t index) { return filters.has(index); })) {
      return;
    }
    const bool only_panes = query.panes_pass && scene.materials->glass.has_panes();
    const bool glass_blocks = query.glass_blocks && !only_panes;
    if (only_panes) panes_.start(rays_.count);
    Wave& wave = through_;
    wave.kind = RayKind::shadow;
    wave.rays.count = rays_.count;
    for (int i = 0; i < rays_.count; ++i) {
      wave.rays.packets[i] = rays_.packets[i];
      wave.rays.packets[i].primitive = no_primitive;
    }
    for (;;) {
      Intersector<Query::nearest>(*scene.geometry, wave.rays, coherence, filters).trace(candidates);
      PacketSet met = PacketSet::none();
      for (int i = 0; i < rays_.count; ++i) {
        Ray& ray = wave.rays.packets[i];
        met.add(i, any(not_negative(ray.primitive)));
        ray.near = select(not_negative(ray.primitive), ray.near, infinity);
      }
      if (met.empty()) break;
      start_tint(from.rays.count);
      SurfaceFinder(scene, wave, glass_blocks ? SurfaceQuery::coverage : SurfaceQuery::transparency).find_again(met);
      met.for_each([&](int i) HWY_ATTR {
        Ray& ray = wave.rays.packets[i];
        const Surface& surface = wave.surfaces[i];
        Vector passed = glass_blocks ? grey(0.0F)
                        : only_panes ? panes_.cross(*scene.materials, wave, i, rays_.packets[i].far)
                                     : wave.bsdf(*scene.materials, i).transparency();
        Vector& tint = visibility_.tint[i];
        tint = select(surface.hit, tint * mix(grey(1.0F), passed, wave.details[i].coverage), tint);
        go_on(ray, surface, surface.hit & (largest(tint) > 1e-6F), rays_.packets[i].far);
        ray.primitive = no_primitive;
      });
    }
    for (int i = 0; i < rays_.count && only_panes && visibility_.tinted; ++i) {
      visibility_.tint[i] = only(~panes_.ended_inside(i), visibility_.tint[i]);
    }
  }

  HWY_NOINLINE void shade_bumps(const FlatScene& scene, const Wave& wave, int packet, const ShadowRay& ray) {
    const HeightField& field = wave.height_fields[packet];
    const Surface& surface = wave.surfaces[packet];
    Mask bumped =
        field.casts_shadows & (visibility_.everywhere ? surface.hit : visibility_.open[packet]) & (ray.far > 0.0F);
    for_each_distinct(surface.material, bumped, [&](std::int32_t material, Mask active) HWY_ATTR {
      start_tint(wave.rays.count);
      Mask under = under_bump(scene.materials->all[material], field, ray.direction, active);
      visibility_.tint[packet] = only(~under, visibility_.tint[packet]);
    });
  }

  Rays rays_;
  Visibility visibility_;
  PaneCrossings panes_;
  Wave through_;  ///< The shadow rays as a wave of their own, to find the surfaces that they pass.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
