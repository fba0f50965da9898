// Reads a `LightCache` at a wave's surfaces.
#pragma once

#include "integrators/camera-inl.h"
#include "integrators/light_cache.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct PacketRange {
  int begin, end;
};

struct CachedLight {
  Vector light;
  Vector sky;  ///< To be added to the unblocked ambient light.
};

class SplatGatherer {
 public:
  HWY_NOINLINE void gather_light(const LightCache& cache, const Wave& wave, Packets<CachedLight>& found) {
    const bool patches = cache.kind == LightCache::Kind::patches;
    std::array<bool, 4> smooth{};
    if (patches && wave.from_camera() && !cache.show_splats) interpolate_smooth_quarters(cache, wave, smooth, found);
    // A range shares one search of the tree, unless its surfaces lie so far apart that the search finds too much.
    const int most = patches ? 40 : 400;
    if (!patches && search(cache, wave.bounds, most)) return add_up(cache, wave, {0, wave.rays.count}, found);
    for (int begin = 0; begin < wave.rays.count; begin += quarter_packets) {
      if (smooth[begin / quarter_packets]) continue;
      const PacketRange quarter{begin, std::min(begin + quarter_packets, wave.rays.count)};
      Extent extent;
      for (int i = quarter.begin; i < quarter.end; ++i) extent.add(wave.surfaces[i].origin, wave.surfaces[i].hit);
      if (search(cache, extent.box(), most)) {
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
  static constexpr int quarter_packets = max_packets / 4;
  static constexpr int corner_count = 16;

  /// Whether a quarter of a tile shows one unbroken, nearly flat piece of surface, less than half a coarse patch
  /// across.
  static HWY_INLINE bool is_smooth(const LightCache& cache, const Wave& wave, int first) {
    const float widest = 0.01F * cache.region_radius;
    const std::int32_t primitive = lane_of(wave.rays.packets[first].primitive, 0);
    Vector origin = lane_of(wave.surfaces[first].origin, 0);
    Vector normal = lane_of(wave.surfaces[first].normal, 0);
    Mask alike = mask_of(primitive != no_primitive);
    for (int i = first; i < first + quarter_packets; ++i) {
      Vector offset = wave.surfaces[i].origin - origin;
      Float height = dot(offset, normal);
      alike = alike & equal(wave.rays.packets[i].primitive, primitive) &
              (dot(wave.surfaces[i].normal, normal) > 0.97F) & (height * height <= 0.05F * dot(offset, offset)) &
              (dot(offset, offset) < widest * widest);
    }
    return all(alike);
  }

  /// The patches' light changes slowly, so for such quarters it is looked up at their corners alone.
  HWY_INLINE void interpolate_smooth_quarters(const LightCache& cache, const Wave& wave, std::array<bool, 4>& smooth,
                                              Packets<CachedLight>& found) {
    std::array<std::array<float, corner_count>, 6> corners{};  // Origin and normal; then light and sky.
    Box box;
    for (int quarter = 0; quarter < 4; ++quarter) {
      smooth[quarter] = is_smooth(cache, wave, quarter * quarter_packets);
      for (int corner = 0; corner < 4 && smooth[quarter]; ++corner) {
        const auto [packet, lane] =
            std::div(quarter * tile_pixels / 4 + tile_slot(corner % 2 * 7, corner / 2 * 7), lanes);
        const Float3 origin = lane_of(wave.surfaces[packet].origin, lane);
        const Float3 normal = lane_of(wave.surfaces[packet].normal, lane);
        for (int c = 0; c < 6; ++c) corners[c][4 * quarter + corner] = c < 3 ? origin[c] : normal[c - 3];
        box.add(Box::around(origin, 0));
      }
    }
    if (box.empty()) return;
    const bool shared = search(cache, box, 100);
    for (int first = 0; first < corner_count; first += lanes) {
      const auto at = [&](int c) { return &corners[c][first]; };
      Vector normal(load(at(3)), load(at(4)), load(at(5)));
      Surface surface{{load(at(0)), load(at(1)), load(at(2))}, normal, normal, dot(normal, normal) > 0.0F, 0};
      if (!shared) search_lanes(cache, surface);
      CachedLight light = faded(cache, surface, blend_patches(cache, surface));
      int c = 0;
      for (Float value : {light.light.x, light.light.y, light.light.z, light.sky.x, light.sky.y, light.sky.z}) {
        store(value, at(c++));
      }
    }
    for (int packet = 0; packet < max_packets; ++packet) {
      if (!smooth[packet / quarter_packets]) continue;
      const auto slot = static_cast<std::size_t>(packet % quarter_packets) * lanes;
      Float x = load(&slot_positions.x[slot]) * (1 / 7.0F);
      Float y = load(&slot_positions.y[slot]) * (1 / 7.0F);
      const auto blend = [&](int c) HWY_ATTR {
        const float* own = &corners[c][static_cast<std::size_t>(packet / quarter_packets) * 4];
        return mix(mix(Float(own[0]), own[1], x), mix(Float(own[2]), own[3], x), y);
      };
      found[packet] = {{blend(0), blend(1), blend(2)}, {blend(3), blend(4), blend(5)}};
    }
  }

  HWY_INLINE bool search(const LightCache& cache, const Box box, int most) {
    nearby_.clear();
    return cache.tree.walk([&](const Box& node) { return node.overlaps(box); },
                           [&](std::int32_t item) {
                             const Splat& splat = cache.splats[item];
                             const Float3 gap =
                                 raydial::max(raydial::max(box.low - splat.center, splat.center - box.high), Float3());
                             if (raydial::dot(gap, gap) * splat.inverse_radius_squared < 1) nearby_.push_back(&splat);
                             return std::ssize(nearby_) <= most;
                           });
  }

  HWY_INLINE void search_lanes(const LightCache& cache, const Surface& surface) {
    nearby_.clear();
    cache.tree.walk(
        [&](const Box& node) HWY_ATTR {
          return any(surface.hit &
                     (largest(max(Vector(node.low) - surface.origin, surface.origin - node.high)) <= 0.0F));
        },
        [&](std::int32_t item) {
          nearby_.push_back(&cache.splats[item]);
          return true;
        });
  }

  HWY_INLINE void add_up(const LightCache& cache, const Wave& wave, PacketRange range,
                         Packets<CachedLight>& found) const {
    for (int packet = range.begin; packet < range.end; ++packet) {
      const Surface& surface = wave.surfaces[packet];
      found[packet] = faded(cache, surface,
                            cache.kind == LightCache::Kind::photons
                                ? add_photons(cache, surface, wave.rays.packets[packet].primitive)
                                : blend_patches(cache, surface));
    }
  }

  static HWY_INLINE CachedLight faded(const LightCache& cache, const Surface& surface, const CachedLight& sum) {
    Vector from_center = surface.origin - cache.region_center;
    Float fade = only(surface.hit, smoothstep(4.0F - sqrt(dot(from_center, from_center)) * (4 / cache.region_radius)));
    return {sum.light * fade, sum.sky * fade};
  }

  /// The weight 2 (1 - r^2 / R^2) has a mean of 1 over the disk.
  [[nodiscard]] HWY_INLINE CachedLight add_photons(const LightCache& cache, const Surface& surface,
                                                   Int primitive) const {
    Vector light(Float(0));
    for (const Splat* photon : nearby_) {
      Vector offset = surface.origin - photon->center;
      Float closeness = 1.0F - dot(offset, offset) * photon->inverse_radius_squared;
      if (none(closeness > 0.0F)) continue;
      // Photons on another surface nearby, or on this one's other side, do not count.
      Float height = dot(offset, surface.normal);
      Mask same_surface =
          (dot(surface.normal, photon->normal) > 0.5F) & (height * height * photon->inverse_radius_squared < 0.1F);
      if (photon->confined_to != no_primitive) same_surface = same_surface & equal(primitive, photon->confined_to);
      Float weight = cache.show_splats ? only(closeness > 0.98F, 50.0F) : 2.0F * max(closeness, 0.0F);
      light = mul_add(photon->light, only(same_surface, weight), light);
    }
    return {light, grey(0.0F)};
  }

  [[nodiscard]] HWY_INLINE CachedLight blend_patches(const LightCache& cache, const Surface& surface) const {
    CachedLight sum{grey(0.0F), grey(0.0F)};
    Float total = tiny;
    for (const Splat* patch : nearby_) {
      Vector offset = surface.origin - patch->center;
      Float closeness = max(1.0F - dot(offset, offset) * patch->inverse_radius_squared, 0.0F);
      Float weight = closeness * max(dot(surface.normal, patch->normal) - 0.2F, 0.0F);
      if (none(weight > 0.0F)) continue;
      const auto index = static_cast<std::uint32_t>(patch - cache.splats.data());
      const PatchDetail& detail = cache.details[index];
      Float height = dot(offset, patch->normal);
      weight = weight * weight * closeness * detail.weight *
               max(1.0F - 12.0F * height * height * patch->inverse_radius_squared, 1e-3F);
      for (int i = 0; i < detail.clip_plane_count; ++i) {
        // Not quite 0, so that a sliver that no patch can see still has light.
        weight = select(dot(surface.origin, detail.clip_planes[i].normal) + detail.clip_planes[i].offset > 0.0F, weight,
                        weight * 1e-6F);
      }
      if (cache.show_splats) {
        Mask nearest = weight > total;
        const float shade = 0.6F + 0.8F * static_cast<float>(hash(index) >> 24) / 255;
        sum = {select(nearest, Vector(patch->light) * shade * weight, sum.light),
               select(nearest, Vector(detail.sky) * shade * weight, sum.sky)};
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
