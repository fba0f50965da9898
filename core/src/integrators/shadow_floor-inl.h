// Darkens the backdrop by the share of the light that is kept from the unseen floor in front of it.
#pragma once

#include <numeric>

#include "integrators/area_lighting-inl.h"
#include "integrators/camera-inl.h"
#include "integrators/floor_mirror-inl.h"
#include "integrators/shadow_floor.hpp"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Infinity for the rays that do not come down on it.
HWY_INLINE Float floor_distance(const ShadowFloor& floor, const Ray& ray) {
  Float height = dot(ray.origin - floor.center, floor.up);
  Float descent = -dot(ray.direction, floor.up);
  return select((height > 0.0F) & (descent > 0.0F), height / descent, infinity);
}

/// From the floor's middle. The shadows of lamps may be long, and so may reflections.
inline float floor_reach(const FlatScene& scene) {
  return scene.floor->radius * (scene.lights.lamps.empty() && scene.floor_look.reflection == 0 ? 1.0F : 1000.0F);
}

HWY_INLINE Mask lies_within(const ShadowFloor& floor, float reach, const Ray& ray, Float distance) {
  return (distance < infinity) &
         (squared_length(mul_add(ray.direction, distance, ray.origin) - floor.center) < reach * reach);
}

/// It puts the floor's surfaces in place of the wave's, so it comes last.
class FloorShader {
 public:
  explicit FloorShader(const Vertices& at)
      : at_(at), floor_(*at.scene.floor), look_(at.scene.floor_look), wave_(at.wave), scratch_(at.scratch) {}

  /// The rays of its reflection go into the queue.
  HWY_NOINLINE void shade(RayQueue& queue) {
    if (!find_floor()) return;
    if (look_.reflection > 0) {
      mirror_in_floor(
          at_, [&](int i) HWY_ATTR { return on_floor_[i]; }, queue, mirrored_);
    }
    if (look_.shadow_strength > 0) {
      for (int index = 0; index < std::ssize(at_.scene.lights.lamps); ++index) add_lamp(index);
      add_surroundings();
    }
    for (int i = 0; i < max_packets; ++i) {
      Float shade = lost_[i] / max(whole_[i], tiny) * floor_fade(look_, points_[i]) * look_.shadow_strength;
      shade = only(on_floor_[i], min(shade, 1.0F));
      if (at_.job.shares != nullptr && at_.job.shares->floor_shadow != nullptr) {
        float* sums = &(*at_.job.shares->floor_shadow)[static_cast<std::size_t>(i) * lanes];
        store(load(sums) + shade, sums);
      }
      Float hidden = mix(shade, 1.0F, mirrored_[i]);
      at_.add(&RayRecord::color, i, load_colors(at_.colors, i) * -hidden);
      if (at_.scene.transparent()) store_alpha(load_alpha(at_.colors, i) + hidden, at_.colors, i);
    }
  }

 private:
  /// A soft shadow is traced at a grid of nodes, one for every fourth pixel, and blended between them. All nodes of
  /// the picture take the same random numbers. So the shadow is a sum of many faint sharp ones, and has no blotches.
  static constexpr int node_spacing = 4;
  static constexpr int nodes_across = tile_side / node_spacing + 1;
  static constexpr int rays_per_node = 8;
  static constexpr int node_rays = nodes_across * nodes_across * rays_per_node;
  static constexpr int node_packets = (node_rays + lanes - 1) / lanes;

  /// Makes a packet's surfaces the points where some rays meet the floor, within `reach` of its middle.
  HWY_INLINE void land(const Ray& ray, Mask wanted, float reach, Surface& surface, Extent& extent) const {
    Float distance = floor_distance(floor_, ray);
    Vector point = mul_add(ray.direction, distance, ray.origin);
    surface.hit = wanted & lies_within(floor_, reach, ray, distance);
    surface.origin = select(surface.hit, point, floor_.center);
    surface.normal = floor_.up;
    extent.add(surface.origin, surface.hit);
  }

  HWY_INLINE bool find_floor() {
    const float reach = floor_reach(at_.scene);
    Extent extent;
    for (int i = 0; i < max_packets; ++i) {
      Surface& surface = wave_.surfaces[i];
      land(wave_.rays.packets[i], ~surface.hit, reach, surface, extent);
      on_floor_[i] = surface.hit;
      points_[i] = surface.origin;
      wave_.height_fields[i].casts_shadows = mask_of(false);
      whole_[i] = lost_[i] = mirrored_[i] = 0.0F;
    }
    wave_.bounds = extent.box();
    wave_.left_behind = no_primitive;
    return at_.any_hit();
  }

  HWY_INLINE void add(int packet, Float light, Float blocked_share) {
    whole_[packet] = whole_[packet] + light;
    lost_[packet] = mul_add(light, blocked_share, lost_[packet]);
  }

  static HWY_INLINE Float blocked(const Visibility& visibility, int packet) {
    return 1.0F - mean(let_through(visibility, packet, grey(1.0F)));
  }

  /// Whether its shadow blurs over more than a node's spacing soon after it leaves the subject.
  [[nodiscard]] bool is_soft(const Lamp& lamp) const {
    constexpr float least_angle = 0.07F;
    constexpr float least_nodes = 4;  // Across the blur, at the floor's radius from what casts it.
    const float radius = lamp.type == LightType::area ? std::min(length(lamp.across), length(lamp.along)) : lamp.radius;
    const float angle = radius / (lamp.distant() ? 1 : length(lamp.position - floor_.center));
    const FlatCamera& camera = *at_.job.camera;
    const float pixel = camera.step_y * (camera.perspective ? length(camera.position - floor_.center) : 1);
    return angle > least_angle && angle * floor_.radius > least_nodes * node_spacing * pixel;
  }

  HWY_NOINLINE void add_lamp(int index) {
    const Lamp& lamp = at_.scene.lights.lamps[index];
    const auto light = [&](int i) HWY_ATTR { return irradiance(lamp, points_[i], floor_.up) * mean(lamp.color); };
    if (!is_soft(lamp)) {
      const Visibility& visibility = trace_lamp(at_.scene, wave_, scratch_, index);
      for (int i = 0; i < max_packets; ++i) add(i, light(i), blocked(visibility, i));
      return;
    }
    trace_nodes(lamp.source, floor_reach(at_.scene),
                [&](const Surface& surface, const Pair& random, Float spare) HWY_ATTR {
                  if (lamp.type == LightType::area) {
                    return shadow_ray(lamp, AreaLamp::sample(lamp, surface.origin, surface.normal, random, spare));
                  }
                  return shadow_ray(lamp, incident(lamp, surface.origin), surface.hit,
                                    [&]() HWY_ATTR { return sample_disk(random); });
                });
    for (int i = 0; i < max_packets; ++i) {
      if (any(on_floor_[i])) add(i, light(i), shade_between_nodes(i));
    }
  }

  HWY_INLINE void add_surroundings() {
    const Lights& lights = at_.scene.lights;
    add_from_above(-1, mean(lights.unblocked_sky(lights.up)),
                   [&](const Pair& random) HWY_ATTR { return sample_cosine(floor_.up, random); });
    for (const Environment& own : lights.environments) {
      add_from_above(own.source, own.map->on_floor * mean(own.color),
                     [&](const Pair& random) HWY_ATTR { return EnvironmentLight(own).sample_for_floor(random); });
    }
  }

  /// Only path tracing has noise anyway, so only it sends rays.
  template <class Draw>
  HWY_INLINE void add_from_above(int source, float light, const Draw& draw) {
    if (!(light > 0)) return;
    if (at_.scene.method.integrator != Integrator::path) {
      for (int i = 0; i < max_packets; ++i) add(i, light, baked_shade(i) * fade(i));
      return;
    }
    trace_nodes(source, floor_.radius, [&](const Surface& /*surface*/, const Pair& random, Float /*spare*/) HWY_ATTR {
      return ShadowRay{draw(random), infinity};
    });
    for (int i = 0; i < max_packets; ++i) add(i, light, shade_between_nodes(i) * fade(i));
  }

  [[nodiscard]] HWY_INLINE Float shade_between_nodes(int packet) const {
    if (at_.job.stride > 1) return load(&shades_[static_cast<std::size_t>(packet) * lanes]);
    Float x = load(&slot_positions.x[static_cast<std::size_t>(packet) * lanes]) * (1.0F / node_spacing);
    Float y = load(&slot_positions.y[static_cast<std::size_t>(packet) * lanes]) * (1.0F / node_spacing);
    return blend(shades_.data(), nodes_across, x, y);
  }

  /// Finds the share of a light that each node lacks. `ray_from(surface, random, spare)` draws a shadow ray.
  template <class RayFrom>
  HWY_NOINLINE void trace_nodes(int source, float reach, const RayFrom& ray_from) {
    if (at_.job.stride > 1) return trace_pixels(source, ray_from);
    const int sample = wave_.sampling.first_sample;
    const TileCamera camera(at_.job, sample);
    const auto random = [&](Dimension dimension, int offset) {
      return Random(sample * rays_per_node, rays_per_node, 0, dimension, offset);
    };
    const Random lens = random(Dimension::lens, 0);
    const Random place = random(floor_dimension, 0);
    const Random aim = random(floor_dimension, source + 2);
    const Box bounds = wave_.bounds;
    Extent extent;
    for (int i = 0; i < node_packets; ++i) {
      Int ray = count_from(i * lanes);
      Float node = floor(to_float(ray) * (1.0F / rays_per_node));
      Float row = floor((node + 0.5F) * (1.0F / nodes_across));
      Pair at{(node - row * float{nodes_across}) * float{node_spacing}, row * float{node_spacing}};
      const Seed seed{0, ray & (rays_per_node - 1)};
      Pair off = place.square(seed);
      at = {mul_add(off.x - 0.5F, float{node_spacing}, at.x), mul_add(off.y - 0.5F, float{node_spacing}, at.y)};
      Surface& surface = wave_.surfaces[i];
      Pair on_lens = lens.square(seed);
      land(camera.ray_through(at, on_lens), first_lanes(node_rays - i * lanes), reach, surface, extent);
      ShadowRay aimed = ray_from(surface, aim.square(seed), on_lens.x);
      scratch_.rays[i] = {aimed.direction, select(surface.hit, aimed.far, out_of_use)};
    }
    shades_.fill(0);
    wave_.bounds = extent.box();
    if (!wave_.bounds.empty()) count_blocked_rays();
    wave_.bounds = bounds;
    for (int i = 0; i < node_packets; ++i) {
      wave_.surfaces[i].origin = points_[i];
      wave_.surfaces[i].hit = on_floor_[i];
    }
  }

  /// Pixels that lie far apart are each a node, with one ray.
  template <class RayFrom>
  HWY_NOINLINE void trace_pixels(int source, const RayFrom& ray_from) {
    const Random spare = wave_.random(floor_dimension);
    const Random aim = wave_.random(floor_dimension, source + 2);
    for (int i = 0; i < max_packets; ++i) {
      ShadowRay aimed = ray_from(wave_.surfaces[i], aim.square(wave_.seed(i)), spare.square(wave_.seed(i)).x);
      scratch_.rays[i] = {aimed.direction, select(on_floor_[i], aimed.far, out_of_use)};
    }
    note_blocked_rays(max_packets);
  }

  HWY_NOINLINE void note_blocked_rays(int packets) {
    wave_.rays.count = packets;
    const Visibility& visibility = scratch_.shadows.along(at_.scene, wave_, {}, infinity, scratch_.rays);
    wave_.rays.count = max_packets;
    for (int i = 0; i < packets; ++i) {
      store(only(scratch_.rays[i].far > 0.0F, blocked(visibility, i)), &shades_[static_cast<std::size_t>(i) * lanes]);
    }
  }

  HWY_NOINLINE void count_blocked_rays() {
    note_blocked_rays(node_packets);
    for (std::ptrdiff_t node = 0; node < node_rays / rays_per_node; ++node) {
      const float* first = &shades_[node * rays_per_node];
      shades_[node] = std::accumulate(first, first + rays_per_node, 0.0F) / rays_per_node;
    }
  }

  static HWY_INLINE Float blend(const float* grid, int side, Float x, Float y) {
    Int cell = to_int(y) * side + to_int(x);
    Quad first = load_quads(grid, cell);
    Quad second = load_quads(grid, cell + side);
    return mix(mix(first.x, first.y, x - floor(x)), mix(second.x, second.y, x - floor(x)), y - floor(y));
  }

  [[nodiscard]] HWY_INLINE Float fade(int packet) const {
    return smoothstep(2.0F - sqrt(squared_length(points_[packet] - floor_.center)) * (2 / floor_.radius));
  }

  [[nodiscard]] HWY_INLINE Float baked_shade(int packet) const {
    constexpr float half = 0.5F * (ShadowFloor::side - 1);
    Vector offset = (points_[packet] - floor_.center) * (half / floor_.radius);
    Float x = clamp(dot(offset, floor_.across) + half, 0.0F, 2 * half);
    Float y = clamp(dot(offset, floor_.along) + half, 0.0F, 2 * half);
    return blend(floor_.shade.data(), ShadowFloor::side, x, y);
  }

  const Vertices& at_;
  const ShadowFloor& floor_;
  const FloorLook& look_;
  Wave& wave_;
  Scratch& scratch_;
  Packets<Mask> on_floor_;
  Packets<Vector> points_;
  Packets<Float> whole_, lost_, mirrored_;
  std::array<float, tile_pixels> shades_;  ///< By node, from the first.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
