// The light that rays find by themselves: on the surfaces that they hit, or when they escape.
#pragma once

#include "integrators/caustics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Far dimmer than they are, so that their edges can be smooth. They light nothing here.
HWY_INLINE Vector suns_along(const Lights& lights, const Vector& direction) {
  constexpr float brightness = 50;
  Vector sum = grey(0.0F);
  for (const Lamp& sun : lights.suns) {
    sum = sum + only(squared_length(direction + sun.direction) < sun.radius * sun.radius, sun.color * brightness);
  }
  return sum;
}

/// A transparent backdrop shows its gradient in mirrors and glass.
HWY_INLINE Vector backdrop_along(const FlatScene& scene, const Vector& direction) {
  const Background kind = scene.backdrop.kind;
  if (scene.lights.environments.empty() || kind == Background::gradient || kind == Background::transparent) {
    return gradient_at(scene.backdrop.gradient, dot(direction, scene.lights.up));
  }
  if (kind == Background::blurred) return blurred_environment(scene.lights, direction, gathering_roughness);
  return blurred_environment(scene.lights, direction, 0.0F) + suns_along(scene.lights, direction);
}

HWY_NOINLINE Vector escaped_after_bounce(const Vertices& at, int packet) {
  const Lights& lights = at.scene.lights;
  const Vector& direction = at.wave.rays.packets[packet].direction;
  const PathState& path = at.wave.paths[packet];
  Mask missed = ~at.wave.surfaces[packet].hit;
  Mask backdrop = missed & path.is(path_flag::sees_backdrop);
  missed = missed & ~backdrop;
  Vector sky = only(missed & path.is(path_flag::sees_sky), sky_from(lights, direction));
  at.credit(lights.sky_parts, packet, sky);
  Vector surroundings = grey(0.0F);
  if (Mask sees = missed & path.is(path_flag::sees_environment); any(sees)) {
    Int level = blur_of_escaped(at, packet);
    Mask is_shared = path.is(path_flag::has_pdf) & equal(level, 0);
    for (const Environment& own : lights.environments) {
      const EnvironmentLight light(own);
      EnvironmentLight::Place place = light.place_of(direction);
      Float mis_weight = 1.0F;
      if (const EnvironmentSampler sampler(light, at.job.radiance); sampler.is_sampled()) {
        Float light_pdf =
            sampler.pdf(mul_add(direction, -path.behind, at.wave.rays.packets[packet].origin), direction, place);
        mis_weight = select(is_shared, power_heuristic(path.pdf, light_pdf), 1.0F);
      }
      Vector found = only(sees, light.radiance(place, level) * mis_weight);
      at.credit(own.source, packet, found);
      surroundings = surroundings + found;
    }
  }
  if (at.recorder != nullptr) {
    at.recorder->sky(packet, sky);
    at.recorder->term(&RayRecord::ambient, packet, sky);
    at.recorder->term(&RayRecord::environment, packet, surroundings);
  }
  return any(backdrop) ? select(backdrop, backdrop_along(at.scene, direction), sky + surroundings) : sky + surroundings;
}

/// It is 0 in the lanes that hit something.
HWY_INLINE Vector escaped(const Vertices& at, int packet) {
  Mask hit = at.wave.surfaces[packet].hit;
  if (all(hit) || (at.wave.from_camera() && at.scene.transparent())) return grey(0.0F);
  if (!at.wave.from_camera()) return escaped_after_bounce(at, packet);
  return only(~hit, backdrop_along(at.scene, at.wave.rays.packets[packet].direction));
}

/// A first step: it sets the colours, which all others add to.
HWY_NOINLINE void begin_with_escaped(const Vertices& at) {
  for (int i = 0; i < at.packets(); ++i) store_colors(escaped(at, i), at.colors, i);
}

/// A surface's emission, times the MIS weight of the ray that found it.
HWY_INLINE Vector emission_seen(const Wave& wave, int packet) {
  const SurfaceDetail& detail = wave.details[packet];
  if (wave.from_camera()) return detail.emission;
  const Ray& ray = wave.rays.packets[packet];
  const Surface& surface = wave.surfaces[packet];
  const PathState& path = wave.paths[packet];
  Float light_pdf = solid_angle_pdf(detail.emitter_pdf, path.behind + ray.far, dot(surface.normal, ray.direction));
  return detail.emission *
         select(surface.hit & path.is(path_flag::has_pdf), power_heuristic(path.pdf, light_pdf), 1.0F);
}

HWY_NOINLINE void add_emission(const Vertices& at) {
  if (!at.scene.materials->has_emission) return;
  for (int i = 0; i < at.packets(); ++i) at.add(&RayRecord::emission, i, emission_seen(at.wave, i), at.glow());
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
