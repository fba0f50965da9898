// Reads a `LightCache` at a wave's surfaces.
#if defined(RAYDIAL_SPLATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SPLATS_INL_H
#undef RAYDIAL_SPLATS_INL_H
#else
#define RAYDIAL_SPLATS_INL_H
#endif

#include "kernels/light_cache.hpp"
#include "kernels/intersect-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct CachedLight {
  Vector light;
  Vector sky;  ///< To be added to the unblocked ambient light.
};

class SplatGatherer {
 public:
  HWY_NOINLINE void gather_light(const LightCache& cache, const Wave& wave, Packets<CachedLight>& found) {
    // A range shares one search of the tree, unless its surfaces lie so far apart that the search finds too much.
    const auto narrow = [&](PacketRange range, int most) HWY_ATTR {
      Extent extent;
      for (int i = range.begin; i < range.end; ++i) extent.add(wave.surfaces[i].origin, wave.surfaces[i].hit);
      return search(cache, extent.box(), most);
    };
    const int most = cache.kind == LightCache::Kind::patches ? 40 : 400;
    if (search(cache, wave.bounds, most)) return add_up(cache, wave, {0, wave.rays.count}, found);
    for (int begin = 0; begin < wave.rays.count; begin += max_packets / 4) {
      const PacketRange quarter{begin, std::min(begin + max_packets / 4, wave.rays.count)};
      if (narrow(quarter, most)) {
        add_up(cache, wave, quarter, found);
        continue;
      }
      for (int packet = quarter.begin; packet < quarter.end; ++packet) {
        search_lanes(cache, wave.surfaces[packet]);
        add_up(cache, wave, {packet, packet + 1}, found);
      }
    }
  }

 private:
  HWY_INLINE bool search(const LightCache& cache, const Box& box, int most) {
    nearby_.clear();
    return cache.bvh.walk(
        0, [&](const Box& node) { return node.overlaps(box); },
        [&](std::int32_t item) {
          const Splat& splat = cache.splats[item];
          const Float3 gap = raydial::max(raydial::max(box.low - splat.center, splat.center - box.high), Float3());
          if (raydial::dot(gap, gap) * splat.inverse_radius_squared < 1) nearby_.push_back(&splat);
          return std::ssize(nearby_) <= most;
        });
  }

  HWY_INLINE void search_lanes(const LightCache& cache, const Surface& surface) {
    nearby_.clear();
    cache.bvh.walk(
        0,
        [&](const Box& node) HWY_ATTR {
          return any(surface.hit & (largest(max(Vector(node.low) - surface.origin, surface.origin - node.high)) <= 0.0F));
        },
        [&](std::int32_t item) {
          nearby_.push_back(&cache.splats[item]);
          return true;
        });
  }

  HWY_INLINE void add_up(const LightCache& cache, const Wave& wave, PacketRange range, Packets<CachedLight>& found) const {
    for (int packet = range.begin; packet < range.end; ++packet) {
      const Surface& surface = wave.surfaces[packet];
      CachedLight sum = cache.kind == LightCache::Kind::photons ? add_photons(cache, surface, wave.rays.packets[packet].primitive) : blend_patches(cache, surface);
      Vector from_center = surface.origin - cache.region_center;
      Float inside = clamp(4.0F - sqrt(dot(from_center, from_center)) * (4 / cache.region_radius), 0.0F, 1.0F);
      Float fade = only(surface.hit, inside * inside * (3.0F - 2.0F * inside));
      found[packet] = {sum.light * fade, sum.sky * fade};
    }
  }

  /// The weight 2 (1 - r^2 / R^2) has a mean of 1 over the disk.
  [[nodiscard]] HWY_INLINE CachedLight add_photons(const LightCache& cache, const Surface& surface, Int primitive) const {
    Vector light(Float(0));
    for (const Splat* photon : nearby_) {
      Vector offset = surface.origin - photon->center;
      Float closeness = 1.0F - dot(offset, offset) * photon->inverse_radius_squared;
      if (none(closeness > 0.0F)) continue;
      // Photons on another surface nearby, or on this one's other side, do not count.
      Float height = dot(offset, surface.normal);
      Mask same_surface = (dot(surface.normal, photon->normal) > 0.5F) & (height * height * photon->inverse_radius_squared < 0.1F);
      if (photon->owner >= 0) same_surface = same_surface & equal(primitive, photon->owner);
Float weight = cache.show_splats ? only(closeness > 0.98F, 50.0F) : 2.0F * max(closeness, 0.0F);
      light = mul_add(photon->light, only(same_surface, weight), light);
    }
    return {light, Vector(Float(0))};
  }

  [[nodiscard]] HWY_INLINE CachedLight blend_patches(const LightCache& cache, const Surface& surface) const {
    CachedLight sum{Vector(Float(0)), Vector(Float(0))};
    Float total = tiny;
    for (const Splat* patch : nearby_) {
      Vector offset = surface.origin - patch->center;
      Float closeness = max(1.0F - dot(offset, offset) * patch->inverse_radius_squared, 0.0F);
      Float weight = closeness * max(dot(surface.normal, patch->normal) - 0.2F, 0.0F);
      if (none(weight > 0.0F)) continue;
      const PatchDetail& detail = cache.details[patch->owner];
      Float height = dot(offset, patch->normal);
      weight = weight * weight * closeness * detail.weight * max(1.0F - 12.0F * height * height * patch->inverse_radius_squared, 1e-3F);
      for (int i = 0; i < detail.fence_count; ++i) {
        // Not quite 0, so that a sliver that no patch can see still has light.
        weight = select(dot(surface.origin, detail.fences[i].normal) + detail.fences[i].offset > 0.0F, weight, weight * 1e-6F);
      }
      if (cache.show_splats) {
        Mask nearest = weight > total;
        const float shade = 0.6F + 0.8F * static_cast<float>(hash(static_cast<std::uint32_t>(patch->owner)) >> 24) / 255;
        sum = {select(nearest, Vector(patch->light) * shade * weight, sum.light), select(nearest, Vector(detail.sky) * shade * weight, sum.sky)};
        total = max(total, weight);
      } else {
        sum = {mul_add(patch->light, weight, sum.light), mul_add(detail.sky, weight, sum.sky)};
        total = total + weight;
      }
    }
    Float inverse = 1.0F / total;
    return {sum.light * inverse, sum.sky * inverse};
  }

  std::vector<const Splat*> nearby_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
