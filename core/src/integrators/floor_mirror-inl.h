// The objects as the world's floor mirrors them. It mirrors nothing else, so that an unseen floor stays unseen.
#pragma once

#include "integrators/queue-inl.h"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What `shadow_fade` leaves at a point of the floor.
HWY_INLINE Float floor_fade(const FloorLook& look, const Vector& point) {
  if (look.fade == 0) return 1.0F;
  Vector outside = max(abs(point - look.subject.center()) - look.subject.half(), grey(0.0F));
  return decay(squared_length(outside * look.fade));
}

/// Sends a ray on from each surface that is `on_floor(packet)` and has an object to show. `shares` gets what each ray
/// counts for, which the caller must take from the floor.
template <class Lanes>
HWY_NOINLINE void mirror_in_floor(const Vertices& at, const Lanes& on_floor, RayQueue& queue, Packets<Float>& shares) {
  using namespace path_flag;
  const Wave& wave = at.wave;
  const FloorLook& look = at.scene.floor_look;
  Packets<ShadowRay>& rays = at.scratch.rays;
  for (int i = 0; i < max_packets; ++i) {
    shares[i] = only(on_floor(i), floor_fade(look, wave.surfaces[i].origin) * look.reflection);
    rays[i] = {mirrored(-wave.rays.packets[i].direction, at.scene.lights.up),
               select(shares[i] > 1e-4F, infinity, out_of_use)};
  }
  const Visibility& visibility =
      at.scratch.shadows.along(at.scene, wave, {.glass_blocks = true, .passes_cove = true}, infinity, rays);
  for (int i = 0; i < max_packets; ++i) {
    Mask meets = (rays[i].far > 0.0F) & (largest(let_through(visibility, i, grey(1.0F))) < 1.0F);
    shares[i] = only(meets, shares[i]);
    const Vector& origin = wave.surfaces[i].origin;
    PathState path = wave.path(i);
    path.throughput = grey(shares[i]);
    path.travelled = sqrt(squared_length(origin - wave.rays.packets[i].origin));
    path.flags = sees_backdrop | sees_environment | misses_lamps;
    path.path = child_path(0, Bounce::reflected);
    queue.push(meets, {origin, rays[i].direction, 0.0F, infinity, no_primitive}, 0, path);
  }
}

/// For the level part of a backdrop, before it is lit.
HWY_NOINLINE void mirror_in_cove(const Vertices& at, RayQueue& queue) {
  Wave& wave = at.wave;
  const auto is_level = [&](int i) HWY_ATTR {
    const Surface& surface = wave.surfaces[i];
    return surface.hit & ~not_negative(wave.rays.packets[i].primitive) &
           (dot(surface.normal, at.scene.lights.up) > 0.9999F);
  };
  Packets<Float> shares;
  mirror_in_floor(at, is_level, queue, shares);
  for (int i = 0; i < max_packets; ++i) wave.surfaces[i].base = wave.surfaces[i].base * (1.0F - shares[i]);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
