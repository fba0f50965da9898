#include "compare/spots.hpp"

namespace raydial {
namespace {

/// How often a ray goes on past what does not count.
constexpr int most_layers = 4;

/// Rays that each belong to a spot. The tracer takes them a wave at a time.
struct RayBatch {
  void add(std::size_t spot, const LooseRay& ray) {
    spots.push_back(spot);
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

  std::vector<std::size_t> spots;
  std::vector<LooseRay> rays;
};

/// The same ray, from just past a hit.
LooseRay past(LooseRay ray, float distance) {
  const float skipped = distance + 16 * clearance_share * (distance + largest(abs(ray.origin)));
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

class SpotFinder {
 public:
  SpotFinder(Tracer& tracer, const Setup& setup) : tracer_(tracer), setup_(setup), scene_(setup.prepared().flat) {
    scene_.lights.environments.clear();  // Surveys would look them up.
  }

  Spots look(std::span<const Vec2> pixels, ShadowDetail detail) {
    constexpr std::size_t outlined_lamps = 3;
    spots_.all.resize(pixels.size());
    spots_.lamps = std::min(scene_.lights.lamps.size(), detail == ShadowDetail::full       ? most_fitted_lamps
                                                        : detail == ShadowDetail::outlines ? outlined_lamps
                                                                                           : 0);
    spots_.incidences.resize(pixels.size() * spots_.lamps);
    find_surfaces(pixels);
    for (std::size_t lamp = 0; lamp < spots_.lamps; ++lamp) {
      RayBatch shadow_rays = face_lamp(lamp, detail);
      if (detail == ShadowDetail::full) {
        find_blockers(lamp, std::move(shadow_rays));
      } else {
        const std::vector<Intersection> found = intersect(shadow_rays, Query::any);
        for (std::size_t i = 0; i < found.size(); ++i) {
          incidence(shadow_rays.spots[i], lamp).blockers.other = found[i].hit;
        }
      }
    }
    return std::move(spots_);
  }

 private:
  Incidence& incidence(std::size_t spot, std::size_t lamp) { return spots_.incidences[spot * spots_.lamps + lamp]; }

  [[nodiscard]] bool counts(const Spot& spot) const {
    if (setup_.hits == Hits::nearest) return true;
    const Shape shape = setup_.scene().objects[setup_.prepared().geometry->sources[spot.primitive].object].shape;
    const bool of_spheres = setup_.hits == Hits::far_root || setup_.hits == Hits::near_root;
    return shape != (of_spheres ? Shape::sphere : Shape::plane) ||
           spot.is_front == (setup_.hits == Hits::near_root || setup_.hits == Hits::plane_fronts);
  }

  [[nodiscard]] Spot spot_of(const LooseRay& ray, const ShadedHit& seen) const {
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
    batch.spots.reserve(pixels.size());
    batch.rays.reserve(pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const Ray ray = lens.ray(pixels[i]);
      batch.add(i, {to_float3(ray.origin - setup_.prepared().geometry->origin), to_float3(ray.direction)});
      spots_.all[i].direction = batch.rays.back().direction;
    }
    eyes_ = batch.rays;
    for (int layer = 0; layer < most_layers && !batch.rays.empty(); ++layer) {
      const auto found =
          batch.run<ShadedHit>([&](auto rays, auto seen) { tracer_.survey(scene_, Survey::as_seen, rays, 0, seen); });
      RayBatch onwards;
      for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i].primitive == no_primitive) continue;
        const std::size_t index = batch.spots[i];
        Spot spot = spot_of(batch.rays[i], found[i]);
        spot.distance += dot(batch.rays[i].origin - eyes_[index].origin, spot.direction);
        if (counts(spot)) {
          spots_.all[index] = spot;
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
    for (std::size_t i = 0; i < spots_.all.size(); ++i) {
      const Spot& spot = spots_.all[i];
      if (!spot.hit()) continue;
      const Float3 way = lamp.distant() ? lamp.direction * -1 : lamp.position - spot.point;
      const Incidence& in = incidence(i, index) = incidence_of(spot, way);
      const Float3 to_lamp = way * (1 / in.distance);
      if (detail == ShadowDetail::outlines && in.cosine > 0) {
        batch.add(i, {.origin = spot.point, .direction = to_lamp, .far = reach(lamp, in)});
      }
      if (detail != ShadowDetail::full) continue;
      const Float3 on_surface = eyes_[i].origin + spot.direction * spot.distance;
      batch.add(i, {in.cosine > 0 ? spot.point : on_surface * 2 - spot.point, to_lamp});
    }
    return batch;
  }

  /// A surface that the lamp lies on does not block it.
  static float reach(const Lamp& lamp, const Incidence& in) {
    return lamp.distant() ? infinity : 0.9999F * in.distance;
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
        Spot& spot = spots_.all[batch.spots[i]];
        Incidence& in = incidence(batch.spots[i], lamp);
        const LooseRay& ray = batch.rays[i];
        if (found[i].distance + length(ray.origin - spot.point) > reach(scene_.lights.lamps[lamp], in)) {
          in.blockers.beyond = true;
        } else if (found[i].primitive == spot.primitive &&
                   scene_.geometry->primitives[spot.primitive].mesh == nullptr) {
          in.blockers.itself = true;
          onwards.add(batch.spots[i], past(ray, found[i].distance));
        } else {
          in.blockers.other = true;
          spot.is_plain &= in.cosine <= 0 || scene_.materials->opacities[found[i].primitive] == opacity::opaque;
        }
      }
      batch = std::move(onwards);
    }
  }

  Tracer& tracer_;
  const Setup& setup_;
  FlatScene scene_;
  std::vector<LooseRay> eyes_;
  Spots spots_;
};

}  // namespace

Incidence incidence_of(const Spot& spot, Float3 to_lamp) {
  const float distance = std::max(length(to_lamp), 1e-12F);
  const Float3 l = to_lamp * (1 / distance);
  const float cosine = dot(spot.normal, l);
  return {.cosine = cosine,
          .r_dot_v = dot(l - spot.normal * (2 * cosine), spot.direction),
          .n_dot_h = dot(spot.normal, l - spot.direction) / std::max(length(l - spot.direction), 1e-6F),
          .distance = distance,
          .log_distance = std::log(distance)};
}

void Spots::add(const Spots& from, std::size_t spot) {
  lamps = from.lamps;
  all.push_back(from.all[spot]);
  std::ranges::copy(from.lamps_at(spot), std::back_inserter(incidences));
}

bool Spots::parted(std::size_t spot, const Spots& others, std::size_t other) const {
  const Spot& a = all[spot];
  const Spot& b = others.all[other];
  if (a.primitive != b.primitive) return true;
  if (!a.hit()) return false;
  return dot(a.normal, b.normal) < 0.75F || largest(abs(a.base - b.base)) > 0.15F ||
         !std::ranges::equal(lamps_at(spot), others.lamps_at(other), {}, &Incidence::blockers, &Incidence::blockers);
}

Spots look(Tracer& tracer, const Setup& setup, std::span<const Vec2> pixels, ShadowDetail detail) {
  return SpotFinder(tracer, setup).look(pixels, detail);
}

}  // namespace raydial
