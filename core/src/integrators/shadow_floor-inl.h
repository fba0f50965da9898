// Darkens the backdrop by the share of the light that is kept from the unseen floor in front of it.
#pragma once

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
    for (int i = 0; i < at_.packets(); ++i) {
      Float shade = only(wave_.surfaces[i].hit, lost_[i] / max(whole_[i], tiny));
      at_.add(&RayRecord::color, i, load_colors(at_.colors, i) * -shade);
      if (at_.scene.transparent()) store_alpha(load_alpha(at_.colors, i) + shade, at_.colors, i);
    }
  }

 private:
  HWY_INLINE bool find_floor() {
    // The shadows of lamps may be long.
    const float reach = floor_.radius * (at_.scene.lights.lamps.empty() ? 1.0F : 1000.0F);
    Extent extent;
    for (int i = 0; i < at_.packets(); ++i) {
      const Ray& ray = wave_.rays.packets[i];
      Surface& surface = wave_.surfaces[i];
      Float height = dot(ray.origin - floor_.center, floor_.up);
      Float descent = -dot(ray.direction, floor_.up);
      Vector point = mul_add(ray.direction, height / descent, ray.origin);
      surface.hit =
          ~surface.hit & (height > 0.0F) & (descent > 0.0F) & (squared_length(point - floor_.center) < reach * reach);
      surface.origin = select(surface.hit, point, floor_.center);
      surface.normal = floor_.up;
      wave_.reliefs[i].casts_shadows = mask_of(false);
      whole_[i] = lost_[i] = 0.0F;
      extent.add(surface.origin, surface.hit);
    }
    wave_.bounds = extent.box();
    wave_.left_behind = no_primitive;
    return at_.any_hit();
  }

  HWY_INLINE void add(int packet, Float light, Float blocked_share) {
    whole_[packet] = whole_[packet] + light;
    lost_[packet] = mul_add(light, blocked_share, lost_[packet]);
  }

  static HWY_INLINE Float blocked(const Arrival& arrival, int packet) {
    return 1.0F - mean(let_through(arrival, packet, grey(1.0F)));
  }

  HWY_INLINE void add_lamp(int index) {
    const Lamp& lamp = at_.scene.lights.lamps[index];
    const Arrival& arrival = scratch_.shadows.towards(at_.scene, wave_, index, {});
    for (int i = 0; i < at_.packets(); ++i) {
      Incident in = incident(lamp, wave_.surfaces[i].origin);
      add(i, max(dot(in.direction, floor_.up), 0.0F) * in.falloff * in.cone * mean(lamp.color), blocked(arrival, i));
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
      for (int i = 0; i < at_.packets(); ++i) add(i, light, baked_shade(i) * fade(i));
      return;
    }
    const Random random = wave_.random(floor_dimension, source);
    for (int i = 0; i < at_.packets(); ++i) {
      Mask needed = wave_.surfaces[i].hit & (fade(i) > 0.0F);
      scratch_.rays[i] = {draw(random.square(wave_.seed(i))), select(needed, infinity, out_of_use)};
    }
    const Arrival& arrival = scratch_.shadows.along(at_.scene, wave_, {}, infinity, scratch_.rays);
    for (int i = 0; i < at_.packets(); ++i) add(i, light, blocked(arrival, i) * fade(i));
  }

  [[nodiscard]] HWY_INLINE Float fade(int packet) const {
    return smoothstep(2.0F - sqrt(squared_length(wave_.surfaces[packet].origin - floor_.center)) * (2 / floor_.radius));
  }

  [[nodiscard]] HWY_INLINE Float baked_shade(int packet) const {
    constexpr float half = 0.5F * (ShadowFloor::side - 1);
    Vector offset = (wave_.surfaces[packet].origin - floor_.center) * (half / floor_.radius);
    Float x = clamp(dot(offset, floor_.across) + half, 0.0F, 2 * half);
    Float y = clamp(dot(offset, floor_.along) + half, 0.0F, 2 * half);
    Int cell = to_int(y) * ShadowFloor::side + to_int(x);
    Quad first = load_quads(floor_.shade.data(), cell);
    Quad second = load_quads(floor_.shade.data(), cell + ShadowFloor::side);
    return mix(mix(first.x, first.y, x - floor(x)), mix(second.x, second.y, x - floor(x)), y - floor(y));
  }

  const Vertices& at_;
  const ShadowFloor& floor_;
  Wave& wave_;
  Scratch& scratch_;
  Packets<Float> whole_, lost_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
