// Next-event estimation: shadow rays from each vertex to the lights.
#pragma once

#include "integrators/area_lighting-inl.h"
#include "integrators/caustics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// `plain` compiles the same formulas for the commonest case alone: a bare point lamp on what the camera sees of Phong
/// materials.
template <bool plain>
HWY_NOINLINE void add_lamp(const Vertices& at, int index, const Visibility& visibility) {
  Lamp lamp = at.scene.lights.lamps[index];
  if (plain) {
    lamp.type = LightType::point;
    lamp.falls_off = false;
    lamp.inverse_range = 0;
  }
  const Materials& materials = *at.scene.materials;
  const bool highlights = materials.has_highlights;
  const bool everywhere = visibility.everywhere;
  const Wave& wave = at.wave;
  TileColors& colors = at.colors;
  const bool records = !plain && at.recorder != nullptr;
  const int count = at.packets();
  // A root and a division take long. In a short loop of their own, the CPU works on several packets at once.
  Packets<Vector> directions;
  for (int i = 0; plain && i < count; ++i) directions[i] = incident(lamp, wave.surfaces[i].origin).direction;
  for (int i = 0; i < count; ++i) {
    const Surface& surface = wave.surfaces[i];
    Mask reached = everywhere ? surface.hit : visibility.open[i];
    if (!plain) reached = reached & at.reflects(i);
    if (none(reached) && !records) continue;
    Incident in = incident(lamp, surface.origin);
    if (plain) in.direction = directions[i];
    reached = reached & (dot(surface.normal, in.direction) > 0.0F);
    if (plain && none(reached)) continue;
    Mask shows_highlight = !highlights ? mask_of(false) : plain ? mask_of(true) : wave.seen(i);
    BsdfValue value = wave.bsdf(materials, i, !plain).evaluate_for_lamp(in.direction, reached, shows_highlight);
    Vector tint = !plain && visibility.tinted ? visibility.tint[i] : grey(1.0F);
    Vector light = plain ? lamp.color : only(reached, tint * lamp.color * (in.falloff * in.cone));
    if (records) at.recorder->lamp(index, i, surface.hit, reached, tint, 1.0F, value);
    add_colors(light * (value.diffuse + value.specular), colors, i);
    if (!plain) at.credit(lamp.source, i, light * (value.diffuse + value.specular));
  }
}

HWY_INLINE const Visibility& shadows_of_lamp(const Vertices& at, int index) {
  ShadowQuery query = at.kept(occlusion_rays + index);
  query.glass_blocks = at.scene.method.glass_blocks_lamps;
  return trace_lamp(at.scene, at.wave, at.scratch, index, query);
}

/// But for those with an area, like `add_one_lamp`.
HWY_INLINE void add_every_lamp(const Vertices& at) {
  for (int index = 0; index < at.scene.lights.first_area; ++index) {
    const Lamp& lamp = at.scene.lights.lamps[index];
    const Visibility& visibility = shadows_of_lamp(at, index);
    if (lamp.type != LightType::point || lamp.falls_off || lamp.inverse_range > 0 || visibility.tinted ||
        !at.wave.from_camera() || at.scene.materials->has_pbr || at.recorder != nullptr || at.job.shares != nullptr) {
      add_lamp<false>(at, index, visibility);
    } else {
      add_lamp<true>(at, index, visibility);
    }
  }
}

struct ChosenLamp {
  Int index;
  Float probability;  ///< 0 if no lamp shines on the surface.
  Vector direction;
  Vector light;
  ShadowRay ray;
};

/// By the light that each would bring if nothing were in the way. One pass does: each lamp takes the place of the
/// choice so far by its share of the sum so far, and the random number is stretched to serve again.
HWY_NOINLINE ChosenLamp choose_lamp(std::span<const Lamp> lamps, const Surface& surface, Float random, Pair on_disk) {
  Int index = 0;
  Float total = 0.0F;
  Float own = 0.0F;
  for (int i = 0; i < std::ssize(lamps); ++i) {
    Incident in = incident(lamps[i], surface.origin);
    Float cosine = dot(surface.normal, in.direction);
    // Not quite by the cosine, since a highlight may be bright at a glance.
    Float importance =
        only(surface.hit & (cosine > 0.0F), (cosine + 0.1F) * in.falloff * in.cone * mean(lamps[i].color));
    total = total + importance;
    Float share = importance / max(total, tiny);
    Mask takes = random < share;
    random = stretched(random, share);
    index = select(takes, Int(i), index);
    own = select(takes, importance, own);
  }
  ChosenLamp chosen{index, own / max(total, tiny), surface.normal, grey(0.0F), {surface.normal, out_of_use}};
  for_each_distinct(index, own > 0.0F, [&](std::int32_t i, Mask active) HWY_ATTR {
    Incident in = incident(lamps[i], surface.origin);
    ShadowRay ray = shadow_ray(lamps[i], in, active, [&]() HWY_ATTR { return on_disk; });
    chosen.direction = select(active, in.direction, chosen.direction);
    chosen.light = select(active, Vector(lamps[i].color) * (in.falloff * in.cone / chosen.probability), chosen.light);
    chosen.ray = {select(active, ray.direction, chosen.ray.direction), select(active, ray.far, chosen.ray.far)};
  });
  return chosen;
}

/// One shadow ray from each vertex, however many lamps there are.
HWY_NOINLINE void add_one_lamp(const Vertices& at) {
  const std::span<const Lamp> offered = std::span(at.scene.lights.lamps).first(at.scene.lights.first_area);
  if (offered.empty()) return;
  const Wave& wave = at.wave;
  const Random choice = wave.random(lamp_choice_dimension);
  const Random aim = wave.random(Dimension::lamp);
  Packets<ChosenLamp> lamps;
  for (int i = 0; i < at.packets(); ++i) {
    lamps[i] =
        choose_lamp(offered, wave.surfaces[i], choice.square(wave.seed(i)).x, sample_disk(aim.square(wave.seed(i))));
    at.scratch.rays[i] = lamps[i].ray;
  }
  const Visibility& visibility = at.scratch.shadows.towards_each(at.scene, wave, at.scratch.rays);
  for (int i = 0; i < at.packets(); ++i) {
    const ChosenLamp& lamp = lamps[i];
    Mask asking = lamp.probability > 0.0F;
    if (none(asking)) continue;
    Vector tint = let_through(visibility, i, grey(1.0F));
    BsdfValue value = at.bsdf(i).evaluate_for_lamp(lamp.direction, asking, wave.seen(i));
    Vector reflected = lamp.light * tint * (value.diffuse + value.specular);
    add_colors(reflected, at.colors, i);
    if (at.recorder == nullptr && at.job.shares == nullptr) continue;
    for_each_distinct(lamp.index, asking, [&](std::int32_t index, Mask active) HWY_ATTR {
      at.credit(offered[index].source, i, only(active, reflected));
      if (at.recorder != nullptr) at.recorder->lamp(index, i, active, active, tint, lamp.probability, value);
    });
  }
}

/// Glass that bends light stops the shadow rays to lights with an area, since sampled rays find those by the true way.
HWY_INLINE const Visibility& trace_light_samples(const FlatScene& scene, const Wave& wave, Scratch& scratch) {
  return scratch.shadows.along(scene, wave, {.glass_blocks = true, .panes_pass = true}, infinity, scratch.rays);
}

/// Draws a point on the emitters for each surface, and leaves what it would reflect in the scratch's `pending`.
/// `evaluate(packet, direction)` gives a BSDF's value. If there are several `strata`, the rays share the emitters out.
template <class Evaluate>
HWY_INLINE const Visibility& sample_emitters(const FlatScene& scene, const Wave& wave, Scratch& scratch, int strata,
                                             const Evaluate& evaluate) {
  const Random random = wave.random(Dimension::emitter);
  for (int i = 0; i < wave.rays.count; ++i) {
    Float choice = random.square(wave.seed(i)).x;
    if (strata > 1) choice = (to_float(count_from(i * lanes)) + choice) * (1 / static_cast<float>(strata));
    LightSample light = sample_emitter(scene.emitters, wave.surfaces[i].origin, choice);
    BsdfValue value = evaluate(i, light.direction);
    Vector reflected =
        (value.diffuse + value.specular) * light.weight * (power_heuristic(light.pdf, value.pdf) * (1 / pi));
    Mask needed = wave.surfaces[i].hit & (largest(reflected) > 0.0F);
    scratch.pending[i] = only(needed, reflected);
    scratch.rays[i] = {light.direction, select(needed, light.distance, out_of_use)};
  }
  return trace_light_samples(scene, wave, scratch);
}

/// For the methods that bounce light off matte lobes alone.
HWY_INLINE BsdfValue matte_value(const Vector& albedo, const Vector& normal, const Vector& to_light) {
  Float cosine = max(dot(normal, to_light), 0.0F);
  return {albedo * cosine, grey(0.0F), cosine_pdf(cosine)};
}

template <class Evaluate>
HWY_NOINLINE void add_emitter_sample(const Vertices& at, const Evaluate& evaluate) {
  if (at.scene.emitters.empty()) return;
  const Visibility& visibility = sample_emitters(at.scene, at.wave, at.scratch, 1, evaluate);
  for (int i = 0; i < at.packets(); ++i) {
    at.add(&RayRecord::indirect, i, let_through(visibility, i, at.scratch.pending[i]), at.glow());
  }
}

HWY_NOINLINE void add_environment_sample(const Vertices& at, const BounceSampler& bounces, int index) {
  const Wave& wave = at.wave;
  Scratch& scratch = at.scratch;
  const Environment& environment = at.scene.lights.environments[index];
  const EnvironmentLight map(environment);
  const EnvironmentSampler light(map, at.job.radiance);
  if (!light.is_sampled()) return;
  const Random random = wave.random(environment_dimension, 2 * index);
  const Random roulette = wave.random(environment_dimension, 2 * index + 1);
  // A ray that could bring less than this is mostly not worth tracing. Those that are traced count for the rest.
  const float worth_a_ray = 0.02F * environment.map->mean * largest(environment.color);
  for (int i = 0; i < at.packets(); ++i) {
    scratch.rays[i] = {wave.surfaces[i].normal, out_of_use};
    scratch.pending[i] = scratch.environment[i] = grey(0.0F);
    if (none(wave.surfaces[i].hit)) continue;
    LightSample sample = light.sample(wave.surfaces[i].origin, wave.surfaces[i].normal, random.square(wave.seed(i)));
    BsdfValue value = bounces.evaluate(i, at.bsdf(i), sample.direction, wave.surfaces[i].hit);
    Vector arriving = sample.weight * (power_heuristic(sample.pdf, value.pdf) * (1 / pi));
    Vector reflected = (value.diffuse + value.specular) * arriving;
    Float survival = min(largest(reflected * wave.path(i).throughput) * (1 / std::max(worth_a_ray, tiny)), 1.0F);
    Mask needed = (roulette.square(wave.seed(i)).x < survival) & ~is_left_to_blur(at, i, value.pdf);
    scratch.pending[i] = only(needed, reflected * (1.0F / survival));
    scratch.rays[i] = {sample.direction, select(needed, sample.distance, out_of_use)};
    if (at.recorder != nullptr) scratch.environment[i] = only(needed, arriving * (1.0F / survival));
  }
  const Visibility& visibility = trace_light_samples(at.scene, wave, scratch);
  for (int i = 0; i < at.packets(); ++i) {
    at.add(&RayRecord::environment, i, let_through(visibility, i, scratch.pending[i]), environment.source);
    if (at.recorder == nullptr) continue;
    at.recorder->environment_sample(i, scratch.rays[i].direction, let_through(visibility, i, scratch.environment[i]));
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
