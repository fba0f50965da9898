// Darkens the backdrop by the share of the light that is kept from the unseen floor in front of it.
#pragma once

#include <numeric>

#include "integrators/camera-inl.h"
#include "integrators/shadow_floor.hpp"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// It puts the floor's surfaces in place of the wave's, so it comes last.
class FloorShader {
 public:
  explicit FloorShader(const Vertices& at) : at_(at), floor_(*at.scene.floor), wave_(at.wave), scratch_(at.scratch) {}

  HWY_NOINLINE void shade() {
    if (!find_floor()) return;
    for (int index = 0; index < std::ssize(at_.scene.lights.lamps); ++index) add_lamp(index);
    add_surroundings();
    for (int i = 0; i < max_packets; ++i) {
      Float shade = only(on_floor_[i], lost_[i] / max(whole_[i], tiny));
      at_.add(&RayRecord::color, i, load_colors(at_.colors, i) * -shade);
      if (at_.scene.transparent()) store_alpha(load_alpha(at_.colors, i) + shade, at_.colors, i);
    }
  }

 private:
  /// The shadow of the surroundings is soft, so it is traced at a grid of nodes, one for every fourth pixel, and
  /// blended between them. That leaves far less noise for as many rays. Tiles agree on the nodes that they share.
  static constexpr int node_spacing = 4;
  static constexpr int nodes_across = tile_side / node_spacing + 1;
  static constexpr int rays_per_node = 8;
  static constexpr int node_rays = nodes_across * nodes_across * rays_per_node;
  static constexpr int node_packets = (node_rays + lanes - 1) / lanes;

  /// Makes a packet's surfaces the points where some rays meet the floor, within `reach` of its middle.
  HWY_INLINE void land(const Ray& ray, Mask wanted, float reach, Surface& surface, Extent& extent) const {
    Float height = dot(ray.origin - floor_.center, floor_.up);
    Float descent = -dot(ray.direction, floor_.up);
    Vector point = mul_add(ray.direction, height / descent, ray.origin);
    surface.hit = wanted & (height > 0.0F) & (descent > 0.0F) & (squared_length(point - floor_.center) < reach * reach);
    surface.origin = select(surface.hit, point, floor_.center);
    surface.normal = floor_.up;
    extent.add(surface.origin, surface.hit);
  }

  HWY_INLINE bool find_floor() {
    // The shadows of lamps may be long.
    const float reach = floor_.radius * (at_.scene.lights.lamps.empty() ? 1.0F : 1000.0F);
    Extent extent;
    for (int i = 0; i < max_packets; ++i) {
      Surface& surface = wave_.surfaces[i];
      land(wave_.rays.packets[i], ~surface.hit, reach, surface, extent);
      on_floor_[i] = surface.hit;
      wave_.height_fields[i].casts_shadows = mask_of(false);
      whole_[i] = lost_[i] = 0.0F;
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

  HWY_INLINE void add_lamp(int index) {
    const Lamp& lamp = at_.scene.lights.lamps[index];
    const Visibility& visibility = scratch_.shadows.towards(at_.scene, wave_, index, {});
    for (int i = 0; i < at_.packets(); ++i) {
      Incident in = incident(lamp, wave_.surfaces[i].origin);
      add(i, max(dot(in.direction, floor_.up), 0.0F) * in.falloff * in.cone * mean(lamp.color), blocked(visibility, i));
    }
  }

  HWY_INLINE void add_surroundings() {
    const Lights& lights = at_.scene.lights;
    add_from_above(0, mean(lights.unblocked_sky(lights.up)),
                   [&](const Pair& random) HWY_ATTR { return sample_cosine(floor_.up, random); });
    for (int index = 0; index < std::ssize(lights.environments); ++index) {
      const Environment& own = lights.environments[index];
      add_from_above(index + 1, own.map->on_floor * mean(own.color),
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
    const std::array<float, node_packets* lanes> shades = trace_nodes(source, draw);
    for (int i = 0; i < max_packets; ++i) {
      Float x = load(&slot_positions.x[static_cast<std::size_t>(i) * lanes]) * (1.0F / node_spacing);
      Float y = load(&slot_positions.y[static_cast<std::size_t>(i) * lanes]) * (1.0F / node_spacing);
      add(i, light, blend(shades.data(), nodes_across, x, y));
    }
  }

  /// The share of the light that each node lacks comes first.
  template <class Draw>
  HWY_NOINLINE std::array<float, node_packets * lanes> trace_nodes(int source, const Draw& draw) {
    const int sample = wave_.sampling.first_sample;
    const TileCamera camera(at_.job, sample);
    const auto random = [&](Dimension dimension, int offset) {
      return Random(sample * rays_per_node, rays_per_node, 0, dimension, offset);
    };
    const Random lens = random(Dimension::lens, 0);
    const Random place = random(floor_dimension, 0);
    const Random aim = random(floor_dimension, source + 1);
    Extent extent;
    for (int i = 0; i < node_packets; ++i) {
      Int ray = count_from(i * lanes);
      Float node = floor(to_float(ray) * (1.0F / rays_per_node));
      Float row = floor((node + 0.5F) * (1.0F / nodes_across));
      Pair at{(node - row * float{nodes_across}) * float{node_spacing}, row * float{node_spacing}};
      const Seed seed{((to_int(at.y) + at_.job.y) << 16) + to_int(at.x) + at_.job.x, ray & (rays_per_node - 1)};
      Pair off = place.square(seed);
      at = {mul_add(off.x - 0.5F, float{node_spacing}, at.x), mul_add(off.y - 0.5F, float{node_spacing}, at.y)};
      Surface& surface = wave_.surfaces[i];
      land(camera.ray_through(at, lens.square(seed)), first_lanes(node_rays - i * lanes), floor_.radius, surface,
           extent);
      scratch_.rays[i] = {draw(aim.square(seed)), select(surface.hit, infinity, out_of_use)};
    }
    std::array<float, node_packets * lanes> shades{};
    wave_.bounds = extent.box();
    if (wave_.bounds.empty()) return shades;
    wave_.rays.count = node_packets;
    const Visibility& visibility = scratch_.shadows.along(at_.scene, wave_, {}, infinity, scratch_.rays);
    wave_.rays.count = max_packets;
    for (int i = 0; i < node_packets; ++i) {
      store(only(wave_.surfaces[i].hit, blocked(visibility, i) * fade(i)),
            &shades[static_cast<std::size_t>(i) * lanes]);
    }
    for (std::ptrdiff_t node = 0; node < node_rays / rays_per_node; ++node) {
      const float* first = &shades[node * rays_per_node];
      shades[node] = std::accumulate(first, first + rays_per_node, 0.0F) / rays_per_node;
    }
    return shades;
  }

  static HWY_INLINE Float blend(const float* grid, int side, Float x, Float y) {
    Int cell = to_int(y) * side + to_int(x);
    Quad first = load_quads(grid, cell);
    Quad second = load_quads(grid, cell + side);
    return mix(mix(first.x, first.y, x - floor(x)), mix(second.x, second.y, x - floor(x)), y - floor(y));
  }

  [[nodiscard]] HWY_INLINE Float fade(int packet) const {
    return smoothstep(2.0F - sqrt(squared_length(wave_.surfaces[packet].origin - floor_.center)) * (2 / floor_.radius));
  }

  [[nodiscard]] HWY_INLINE Float baked_shade(int packet) const {
    constexpr float half = 0.5F * (ShadowFloor::side - 1);
    Vector offset = (wave_.surfaces[packet].origin - floor_.center) * (half / floor_.radius);
    Float x = clamp(dot(offset, floor_.across) + half, 0.0F, 2 * half);
    Float y = clamp(dot(offset, floor_.along) + half, 0.0F, 2 * half);
    return blend(floor_.shade.data(), ShadowFloor::side, x, y);
  }

  const Vertices& at_;
  const ShadowFloor& floor_;
  Wave& wave_;
  Scratch& scratch_;
  Packets<Mask> on_floor_;
  Packets<Float> whole_, lost_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
