// Works out the colour that each ray of a wave brings back by itself, without the rays that go on from it.
#if defined(RAYDIAL_SHADER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SHADER_INL_H
#undef RAYDIAL_SHADER_INL_H
#else
#define RAYDIAL_SHADER_INL_H
#endif

#include "kernels/observer-inl.h"
#include "kernels/splats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct ShaderScratch {
  ShadowTracer shadows;
  SplatGatherer splats;
  Packets<CachedLight> cached;
  Packets<Vector> sky;
  Packets<Vector> pending;  ///< What a shadow ray will bring if it is open.
};

HWY_INLINE Vector let_through(const Arrival& arrival, int packet, const Vector& light) {
  Vector open = arrival.everywhere ? light : only(arrival.open[packet], light);
  return arrival.tinted ? open * arrival.tint[packet] : open;
}

/// Samples one point on the emitters for each surface. `visit(packet, light)` gets what arrives from it, by light
/// sampling's share; scattered rays that happen to hit an emitter bring the rest. If there are several `strata`, the
/// rays share the emitters out among them.
template <class Visit>
HWY_INLINE void sample_emitters(const FlatScene& scene, const Wave& wave, ShaderScratch& scratch, int strata,
                                const Visit& visit) {
  const Random random = wave.random(Dimension::emitter);
  const auto count = static_cast<float>(scene.emitters.size());
  const Emitter& first = scene.emitters.front();
  const auto aim = [&](int packet, Ray& ray) HWY_ATTR {
    const Surface& surface = wave.surfaces[packet];
    Float choice = random.square(wave.seed(packet)).x;
    if (strata > 1) choice = (to_float(count_from(packet * lanes)) + choice) * (1 / static_cast<float>(strata));
    Int index = to_int(min(choice * count, count - 1)) * static_cast<std::int32_t>(sizeof(Emitter) / sizeof(float));
    Vector to_emitter = gather3(&first.point.x, index) - surface.origin;
    Float distance = sqrt(squared_length(to_emitter));
    ray.direction = to_emitter * (1.0F / distance);
    Float cosine = dot(surface.normal, ray.direction);
    Float facing = abs(dot(gather3(&first.normal.x, index), ray.direction));
    Float chance_by_area = cosine * facing / (pi * distance * distance);  // Of a scattered ray landing there.
    Mask needed = surface.hit & (chance_by_area > 0.0F);
    Float share = share_of(gather(&first.density, index), chance_by_area);
    scratch.pending[packet] = only(needed, gather3(&first.weight.x, index) * (chance_by_area * share));
    Float margin = (gather(&first.clearance, index) + distance * clearance_share) * 4.0F / max(facing, 1e-2F);
    ray.far = select(needed, max(distance - margin, tiny), out_of_use);
  };
  // Glass stops these rays, since scattered rays find the emitters behind it by the true, bent way.
  const Arrival& arrival = scratch.shadows.trace_around(scene, wave, {.glass_blocks = true}, infinity, aim);
  for (int i = 0; i < wave.rays.count; ++i) {
    Ray unused;
    if (arrival.everywhere) aim(i, unused);
    visit(i, let_through(arrival, i, scratch.pending[i]));
  }
}

/// A surface's emission, by the share that a ray with this lineage answers for.
HWY_INLINE Vector emission_seen(const Wave& wave, int packet) {
  const SurfaceDetail& detail = wave.details[packet];
  if (wave.from_camera) return detail.emission;
  const Ray& ray = wave.rays.packets[packet];
  Float scatter = wave.lineages[packet].scatter;
  Float chance_by_area = scatter * abs(dot(wave.surfaces[packet].normal, ray.direction)) / (ray.far * ray.far + tiny);
  return detail.emission *
         select(wave.surfaces[packet].hit & (scatter > 0.0F), share_of(chance_by_area, detail.emitter_density), 1.0F);
}

template <class Observer>
class Shader {
 public:
  Shader(const TileJob& job, const Wave& wave, ShaderScratch& scratch, Observer& observer, TileColors& colors)
      : job_(job),
        scene_(*job.scene),
        wave_(wave),
        scratch_(scratch),
        observer_(observer),
        colors_(colors),
        count_(wave.rays.count) {}

  HWY_NOINLINE void shade() {
    observer_.surfaces(wave_);
    if (scene_.pass == Pass::light) {
      shade_light();
    } else {
      shade_ingredient();
    }
    observer_.colors(colors_);
  }

 private:
  HWY_INLINE void shade_light() {
    const bool anything_hit = !wave_.bounds.empty();
    if (job_.cache != nullptr && anything_hit) scratch_.splats.gather_light(*job_.cache, wave_, scratch_.cached);
    if (!anything_hit || (scene_.indirect_only && wave_.from_camera)) {
      for (int i = 0; i < count_; ++i) store_colors(background(i), colors_, i);
    } else {
      start_with_ambient();
      for (int light = 0; light < std::ssize(scene_.lights); ++light) add_light(light);
      if (scene_.has_emission) add_emission();
    }
    if (!anything_hit) return;
    if (!scene_.emitters.empty() && wave_.depth < scene_.diffuse_bounces) {
      sample_emitters(scene_, wave_, scratch_, 1,
                      [&](int packet, const Vector& light) HWY_ATTR { add_indirect(packet, light); });
    }
    for (int i = 0; i < count_ && job_.cache != nullptr; ++i) add_indirect(i, scratch_.cached[i].light);
  }

  /// The lanes that the camera sees along, directly or by mirrors and glass.
  [[nodiscard]] HWY_INLINE Mask seen(int packet) const {
    return wave_.from_camera ? mask_of(true) : equal(wave_.lineages[packet].scatter, 0.0F);
  }

  /// The lanes whose reflected light is wanted.
  [[nodiscard]] HWY_INLINE Mask reflects(int packet) const {
    return scene_.emitters_only ? wave_.surfaces[packet].hit & seen(packet) : wave_.surfaces[packet].hit;
  }

  [[nodiscard]] HWY_INLINE Vector background(int packet) const {
    Vector color = gradient_at(scene_.background, dot(wave_.rays.packets[packet].direction, scene_.up));
    return only(~wave_.surfaces[packet].hit & seen(packet), color);
  }

  [[nodiscard]] ShadowQuery query(int channel) const {
    // Photons carry the lights through glass, but not the sky.
    ShadowQuery query{.glass_blocks = scene_.glass_blocks_light && channel >= occlusion_rays};
    if (job_.memory != nullptr && wave_.from_camera) {
      query.kept = reinterpret_cast<KeptArrival*>(job_.memory->shadows) + channel;
      query.filled = job_.memory->has_shadows[channel] != 0;
    }
    return query;
  }

  HWY_NOINLINE void start_with_ambient() {
    const bool blocked = scene_.traces_sky();
    const bool cached = scene_.sky_light == SkyLight::cached && job_.cache != nullptr;
    const bool even = scene_.ambient.slope == Float3();
    if (blocked) trace_sky();
    for (int i = 0; i < count_; ++i) {
      const Surface& surface = wave_.surfaces[i];
      Vector sky = blocked ? scratch_.sky[i] : even ? scene_.ambient.middle : unblocked_sky(surface);
      if (cached) sky = max(sky + scratch_.cached[i].sky, Vector(Float(0)));
      Vector ambient = surface.base * sky * only(reflects(i), Coefficients(scene_, wave_, i)[&FlatMaterial::ambient]);
      observer_.sky(i, sky);
      observer_.term(&RayRecord::ambient, i, ambient);
      store_colors(all(surface.hit) ? ambient : ambient + background(i), colors_, i);
    }
  }

  [[nodiscard]] HWY_INLINE Vector unblocked_sky(const Surface& surface) const {
    return gradient_at(scene_.ambient, dot(surface.normal, scene_.up));
  }

  HWY_NOINLINE void trace_sky() {
    const bool traced = scene_.sky_light == SkyLight::traced;
    const int rays = wave_.from_camera ? occlusion_rays : 1;
    for (int ray_index = 0; ray_index < rays; ++ray_index) {
      const Random random(wave_.sample * rays + ray_index, wave_.depth, Dimension::sky);
      const auto direction = [&](int packet)
                                 HWY_ATTR { return random.around(wave_.surfaces[packet].normal, wave_.seed(packet)); };
      const Arrival& arrival = scratch_.shadows.trace_around(
          scene_, wave_, query(ray_index), scene_.occlusion_distance, [&](int packet, Ray& ray) HWY_ATTR {
            ray.direction = direction(packet);
            ray.far = select(reflects(packet), scene_.occlusion_distance, out_of_use);
          });
      for (int i = 0; i < count_; ++i) {
        // A sky of one colour above the horizon and another below gives just the hemisphere's formula.
        Vector light = traced && scene_.ambient.slope != Float3()
                           ? gradient_at(scene_.ambient, copy_sign(1.0F, dot(direction(i), scene_.up)))
                           : unblocked_sky(wave_.surfaces[i]);
        Vector share = let_through(arrival, i, light) * (1 / static_cast<float>(rays));
        scratch_.sky[i] = ray_index == 0 ? share : scratch_.sky[i] + share;
      }
    }
  }

  HWY_INLINE void add_light(int index) {
    const Arrival& arrival = scratch_.shadows.towards(scene_, wave_, index, query(occlusion_rays + index));
    FlatLight light = scene_.lights[index];
    if (light.directional || light.spot || light.falls_off || arrival.tinted || !wave_.from_camera) {
      add_light<false>(light, index, arrival);
    } else {
      add_light<true>(light, index, arrival);
    }
  }

  /// `plain` compiles the same formulas for the commonest case alone: a bare point light, seen from the camera.
  template <bool plain>
  HWY_NOINLINE void add_light(FlatLight light, int index, const Arrival& arrival) {
    if (plain) light.directional = light.spot = light.falls_off = false;
    const bool highlights = scene_.has_highlights || Observer::watches;
    const bool everywhere = arrival.everywhere;
    const Wave& wave = wave_;
    TileColors& colors = colors_;
    for (int i = 0, count = count_; i < count; ++i) {
      const Surface& surface = wave.surfaces[i];
      Mask reached = everywhere ? surface.hit : arrival.open[i];
      if (!plain) reached = reached & reflects(i);
      if (none(reached) && !Observer::watches) continue;
      LightTerms terms = light_terms(light, surface, wave.rays.packets[i].direction, Coefficients(scene_, wave, i),
                                     reached, highlights);
      if (!plain) terms.specular = only(seen(i), terms.specular);
      Vector tint = !plain && arrival.tinted ? arrival.tint[i] : Vector(Float(1));
      Vector color = plain ? light.color : tint * light.color;
      observer_.light(index, i, terms, tint, color * surface.base * terms.diffuse, color * terms.specular);
      add_colors(color * mul_add(surface.base, terms.diffuse, Vector(terms.specular)), colors, i);
    }
  }

  HWY_NOINLINE void add_emission() {
    for (int i = 0; i < count_; ++i) {
      Vector emission = emission_seen(wave_, i);
      observer_.term(&RayRecord::emission, i, emission);
      add_colors(emission, colors_, i);
    }
  }

  HWY_INLINE void add_indirect(int packet, const Vector& light) {
    Float diffuse = only(reflects(packet), Coefficients(scene_, wave_, packet)[&FlatMaterial::diffuse]);
    Vector indirect = wave_.surfaces[packet].base * light * diffuse;
    observer_.term(&RayRecord::indirect, packet, indirect);
    add_colors(indirect, colors_, packet);
  }

  HWY_NOINLINE void shade_ingredient() {
    for (int i = 0; i < count_; ++i) scratch_.pending[i] = Vector(Float(0));
    if (scene_.pass == Pass::shadows && !wave_.bounds.empty()) count_arrivals();
    const DepthRange range = job_.depth;
    for (int i = 0; i < count_; ++i) {
      const Surface& surface = wave_.surfaces[i];
      Float distance = wave_.rays.packets[i].far;
      Vector color = scratch_.pending[i];
      if (scene_.pass == Pass::normals) color = mul_add(surface.normal, 0.5F, splat3(0.5F));
      if (scene_.pass == Pass::albedo) color = surface.base;
      if (scene_.pass == Pass::primitives) color = Vector(to_float(wave_.rays.packets[i].primitive + 1));
      if (scene_.pass == Pass::depth) {
        color = Vector(range.far > 0 ? clamp((range.far - distance) / (range.far - range.near), 0.0F, 1.0F) : distance);
      }
      store_colors(select(surface.hit, color, background(i)), colors_, i);
    }
  }

  HWY_INLINE void count_arrivals() {
    Vector share(Float(1 / static_cast<float>(scene_.lights.size())));
    for (int index = 0; index < std::ssize(scene_.lights); ++index) {
      const Arrival& arrival = scratch_.shadows.towards(scene_, wave_, index, query(occlusion_rays + index));
      for (int i = 0; i < count_; ++i) {
        Incident in = incident(scene_.lights[index], wave_.surfaces[i].origin);
        Mask faces = (dot(wave_.surfaces[i].normal, in.direction) > 0.0F) & (in.cone > 0.0F);
        scratch_.pending[i] = scratch_.pending[i] + only(faces, let_through(arrival, i, share));
      }
    }
  }

  const TileJob& job_;
  const FlatScene& scene_;
  const Wave& wave_;
  ShaderScratch& scratch_;
  Observer& observer_;
  TileColors& colors_;
  int count_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
