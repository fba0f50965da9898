#include "compare/probing/pixel_hits.hpp"

namespace raydial::compare {
namespace {

/// How often a ray goes on past what does not count.
constexpr int most_layers = 4;
constexpr float clearances = 16, all_but_rounding = 0.9999F, pattern_contrast = 0.15F;

/// Rays that each belong to a hit. The tracer takes them a wave at a time.
struct RayBatch {
  void add(std::size_t hit, const LooseRay& ray) {
    hits.push_back(hit);
    rays.push_back(ray);
  }

  template <class Found>
  std::vector<Found> run(const auto& trace) const {
    std::vector<Found> found(rays.size());
    for (std::size_t first = 0; first < rays.size(); first += tile_pixels) {
      const std::size_t count = std::min<std::size_t>(rays.size() - first, tile_pixels);
      trace(std::span(rays).subspan(first, count), std::span(found).subspan(first, count));
    }
    return found;
  }

  std::vector<std::size_t> hits;
  std::vector<LooseRay> rays;
};

/// The same ray, from just past a hit.
LooseRay past(LooseRay ray, float distance) {
  const float skipped = distance + clearances * clearance_share * (distance + largest(abs(ray.origin)));
  ray.origin += ray.direction * skipped;
  ray.far -= skipped;
  return ray;
}

bool faces_outwards(const Primitive& primitive, const ShadedHit& seen) {
  const Float3x3& rows = primitive.rows;
  if (primitive.mesh != nullptr || !primitive.traits.convex) return true;
  if (!primitive.traits.flat) return dot(seen.normal, seen.point - primitive.center) > 0;
  return dot(seen.normal, primitive.traits.own_space ? rows[1] : cross(rows[1] - rows[0], rows[2] - rows[0])) > 0;
}

class PixelTracer {
 public:
  PixelTracer(Tracer& tracer, const Setup& setup) : tracer_(tracer), setup_(setup), scene_(setup.prepared().flat) {
    scene_.lights.environments.clear();  // Surveys would look them up.
  }

  PixelHits trace_pixels(std::span<const Vec2> pixels, ShadowDetail detail) {
    constexpr std::size_t outlined_lamps = 3;
    hits_.all.resize(pixels.size());
    hits_.lamps = std::min(scene_.lights.lamps.size(), detail == ShadowDetail::full       ? most_fitted_lamps
                                                       : detail == ShadowDetail::outlines ? outlined_lamps
                                                                                          : 0);
    hits_.incidences.resize(pixels.size() * hits_.lamps);
    find_surfaces(pixels);
    for (std::size_t lamp = 0; lamp < hits_.lamps; ++lamp) {
      RayBatch shadow_rays = face_lamp(lamp, detail);
      if (detail == ShadowDetail::full) {
        find_blockers(lamp, std::move(shadow_rays));
      } else {
        const std::vector<Intersection> found = intersect(shadow_rays, Query::any);
        for (std::size_t i = 0; i < found.size(); ++i) {
          incidence(shadow_rays.hits[i], lamp).blockers.other = found[i].hit;
        }
      }
    }
    return std::move(hits_);
  }

 private:
  Incidence& incidence(std::size_t hit, std::size_t lamp) { return hits_.incidences[hit * hits_.lamps + lamp]; }

  [[nodiscard]] bool counts(const PixelHit& hit) const {
    if (setup_.hit_rule == HitRule::nearest) return true;
    const Shape shape = setup_.scene().objects[setup_.prepared().geometry->sources[hit.primitive].object].shape;
    const bool of_spheres = setup_.hit_rule == HitRule::far_root || setup_.hit_rule == HitRule::near_root;
    return shape != (of_spheres ? Shape::sphere : Shape::plane) ||
           hit.is_front == (setup_.hit_rule == HitRule::near_root || setup_.hit_rule == HitRule::plane_fronts);
  }

  [[nodiscard]] PixelHit hit_of(const LooseRay& ray, const ShadedHit& seen) const {
    const Primitive& primitive = scene_.geometry->primitives[seen.primitive];
    const Appearance& look = scene_.materials->appearances[seen.primitive];
    const PhongCoefficients& material = scene_.materials->phong[look.material];
    return {.primitive = seen.primitive,
            .direction = ray.direction,
            .distance = seen.distance,
            .point = seen.point,
            .normal = seen.normal,
            .base = material.diffuse > 0 ? seen.diffuse_albedo * (1 / material.diffuse) : look.color,
            .emission = seen.emission,
            .material = &material,
            .radius = primitive.traits.curved && !primitive.traits.flat ? primitive.half.x : 1,
            .is_flat = primitive.traits.flat,
            .is_front = faces_outwards(primitive, seen),
            .is_plain = scene_.materials->of(seen.primitive).model == MaterialModel::phong &&
                        material.mirror + material.glass == 0};
  }

  void find_surfaces(std::span<const Vec2> pixels) {
    const Lens lens(setup_.viewpoint, setup_.scene().world);
    RayBatch batch;
    batch.hits.reserve(pixels.size());
    batch.rays.reserve(pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const Ray ray = lens.ray(pixels[i]);
      batch.add(i, {to_float3(ray.origin - setup_.prepared().geometry->origin), to_float3(ray.direction)});
      hits_.all[i].direction = batch.rays.back().direction;
    }
    eyes_ = batch.rays;
    for (int layer = 0; layer < most_layers && !batch.rays.empty(); ++layer) {
      const auto found =
          batch.run<ShadedHit>([&](auto rays, auto seen) { tracer_.survey(scene_, Survey::as_seen, rays, 0, seen); });
      RayBatch onwards;
      for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i].primitive == no_primitive) continue;
        const std::size_t index = batch.hits[i];
        PixelHit hit = hit_of(batch.rays[i], found[i]);
        hit.distance += dot(batch.rays[i].origin - eyes_[index].origin, hit.direction);
        if (counts(hit)) {
          hits_.all[index] = hit;
        } else {
          onwards.add(index, past(batch.rays[i], found[i].distance));
        }
      }
      batch = std::move(onwards);
    }
  }

  /// Returns the shadow rays.
  RayBatch face_lamp(std::size_t index, ShadowDetail detail) {
    const Lamp& lamp = scene_.lights.lamps[index];
    RayBatch batch;
    for (std::size_t i = 0; i < hits_.all.size(); ++i) {
      const PixelHit& hit = hits_.all[i];
      if (!hit.found()) continue;
      const Float3 way = lamp.distant() ? lamp.direction * -1 : lamp.position - hit.point;
      const Incidence& in = incidence(i, index) = incidence_of(hit, way);
      const Float3 to_lamp = way * (1 / in.distance);
      if (detail == ShadowDetail::outlines && in.cosine > 0) {
        batch.add(i, {.origin = hit.point, .direction = to_lamp, .far = reach(lamp, in)});
      }
      if (detail != ShadowDetail::full) continue;
      const Float3 on_surface = eyes_[i].origin + hit.direction * hit.distance;
      batch.add(i, {in.cosine > 0 ? hit.point : on_surface * 2 - hit.point, to_lamp});
    }
    return batch;
  }

  /// A surface that the lamp lies on does not block it.
  static float reach(const Lamp& lamp, const Incidence& in) {
    return lamp.distant() ? infinity : all_but_rounding * in.distance;
  }

  std::vector<Intersection> intersect(const RayBatch& batch, Query query) {
    return batch.run<Intersection>(
        [&](auto rays, auto found) { tracer_.intersect(*scene_.geometry, query, Coherence::scattered, rays, found); });
  }

  void find_blockers(std::size_t lamp, RayBatch batch) {
    for (int layer = 0; layer < most_layers && !batch.rays.empty(); ++layer) {
      const std::vector<Intersection> found = intersect(batch, Query::nearest);
      RayBatch onwards;
      for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i].primitive == no_primitive) continue;
        PixelHit& hit = hits_.all[batch.hits[i]];
        Incidence& in = incidence(batch.hits[i], lamp);
        const LooseRay& ray = batch.rays[i];
        if (found[i].distance + length(ray.origin - hit.point) > reach(scene_.lights.lamps[lamp], in)) {
          in.blockers.beyond = true;
        } else if (found[i].primitive == hit.primitive && scene_.geometry->primitives[hit.primitive].mesh == nullptr) {
          in.blockers.itself = true;
          onwards.add(batch.hits[i], past(ray, found[i].distance));
        } else {
          in.blockers.other = true;
          in.caster = found[i].primitive;
          hit.is_plain &= in.cosine <= 0 || scene_.materials->opacities[found[i].primitive] == opacity::opaque;
        }
      }
      batch = std::move(onwards);
    }
  }

  Tracer& tracer_;
  const Setup& setup_;
  FlatScene scene_;
  std::vector<LooseRay> eyes_;
  PixelHits hits_;
};

}  // namespace

Incidence incidence_of(const PixelHit& hit, Float3 to_lamp) {
  const float distance = std::max(length(to_lamp), 1e-12F);
  const Float3 l = to_lamp * (1 / distance);
  const float cosine = dot(hit.normal, l);
  return {.cosine = cosine,
          .r_dot_v = dot(l - hit.normal * (2 * cosine), hit.direction),
          .n_dot_h = dot(hit.normal, l - hit.direction) / std::max(length(l - hit.direction), 1e-6F),
          .distance = distance,
          .log_distance = std::log(distance)};
}

void PixelHits::add(const PixelHits& from, std::size_t hit) {
  lamps = from.lamps;
  all.push_back(from.all[hit]);
  std::ranges::copy(from.lamps_at(hit), std::back_inserter(incidences));
}

bool PixelHits::parted(std::size_t hit, const PixelHits& others, std::size_t other) const {
  const PixelHit& a = all[hit];
  const PixelHit& b = others.all[other];
  if (a.primitive != b.primitive) return true;
  if (!a.found()) return false;
  return dot(a.normal, b.normal) < crease_cosine || largest(abs(a.base - b.base)) > pattern_contrast ||
         !std::ranges::equal(lamps_at(hit), others.lamps_at(other), {}, &Incidence::blockers, &Incidence::blockers);
}

std::vector<std::int32_t> mirrored_primitives(Tracer& tracer, const Setup& setup, std::span<const PixelHit> hits) {
  RayBatch batch;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const PixelHit& hit = hits[i];
    if (!hit.is_plain) batch.add(i, {hit.point, hit.direction - hit.normal * (2 * dot(hit.direction, hit.normal))});
  }
  const auto found = batch.run<Intersection>([&](auto rays, auto seen) {
    tracer.intersect(*setup.prepared().flat.geometry, Query::nearest, Coherence::scattered, rays, seen);
  });
  std::vector<std::int32_t> primitives(hits.size(), no_primitive);
  for (std::size_t i = 0; i < found.size(); ++i) primitives[batch.hits[i]] = found[i].primitive;
  return primitives;
}

PixelHits trace_pixels(Tracer& tracer, const Setup& setup, std::span<const Vec2> pixels, ShadowDetail detail) {
  return PixelTracer(tracer, setup).trace_pixels(pixels, detail);
}

}  // namespace raydial::compare
