// The light of area lamps: by shadow rays, and by the rays that meet them.
#pragma once

#include "integrators/caustics-inl.h"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Draws a point of the lamp for each surface. They stay in the scratch's `areas`, and the rays in its `rays`.
HWY_NOINLINE const Visibility& trace_area_lamp(const FlatScene& scene, const Wave& wave, Scratch& scratch, int index,
                                               const ShadowQuery& query) {
  const Lamp& lamp = scene.lights.lamps[index];
  const Random aim = wave.random(Dimension::lamp, index);
  const Random spare = wave.random(lamp_choice_dimension, 3 + index);
  for (int i = 0; i < wave.rays.count; ++i) {
    const Surface& surface = wave.surfaces[i];
    AreaSample& sample = scratch.areas[i];
    sample = {{surface.normal, 1.0F, 0.0F}, 0.0F};
    if (any(surface.hit)) {
      Seed seed = wave.seed(i);
      sample = AreaLamp::sample(lamp, surface.origin, surface.normal, aim.square(seed), spare.square(seed).x);
      sample.share = only(surface.hit, sample.share);
    }
    scratch.rays[i] = shadow_ray(lamp, sample);
  }
  return scratch.shadows.towards(scene, wave, lamp, query, scratch.rays);
}

/// For a lamp of any kind.
HWY_INLINE const Visibility& trace_lamp(const FlatScene& scene, const Wave& wave, Scratch& scratch, int index,
                                        const ShadowQuery& query = {}) {
  return index < scene.lights.first_area ? scratch.shadows.towards(scene, wave, index, query)
                                         : trace_area_lamp(scene, wave, scratch, index, query);
}

HWY_INLINE void add_from_lamp(const Vertices& at, const Lamp& lamp, int packet, const Vector& factor) {
  add_colors(factor * lamp.color, at.colors, packet);
  at.credit(lamp.source, packet, factor * lamp.color);
}

/// What a sample's `share` is to be multiplied by, to count for a BSDF's value, which has the cosine in it.
HWY_INLINE Float without_cosine(const Vertices& at, int packet) {
  return 1.0F / max(dot(at.scratch.areas[packet].point.direction, at.wave.surfaces[packet].normal), 1e-4F);
}

/// No ray finds Phong's highlight, so it always comes from the sample.
HWY_INLINE Vector phong_highlight(const Vertices& at, int packet) {
  if (!at.scene.materials->has_highlights) return grey(0.0F);
  const AreaSample& sample = at.scratch.areas[packet];
  const Bsdf phong = at.wave.bsdf(*at.scene.materials, packet, false);
  return phong.evaluate_for_lamp(sample.point.direction, sample.share > 0.0F, at.wave.seen(packet)).specular *
         (sample.share * without_cosine(at, packet));
}

/// For the methods whose rays do not go looking for light. Each lobe takes as much of the lamp as it covers, so only
/// the shadows have noise.
HWY_NOINLINE void add_blurred_area_lamps(const Vertices& at) {
  const Lights& lights = at.scene.lights;
  for (int index = lights.first_area; index < std::ssize(lights.lamps); ++index) {
    const Lamp& lamp = lights.lamps[index];
    ShadowQuery query = at.kept(occlusion_rays + index);
    query.glass_blocks = at.scene.method.glass_blocks_lamps;
    const Visibility& visibility = trace_area_lamp(at.scene, at.wave, at.scratch, index, query);
    for (int i = 0; i < at.packets(); ++i) {
      const Surface& surface = at.wave.surfaces[i];
      const AreaSample& sample = at.scratch.areas[i];
      Mask faces = at.reflects(i) & (sample.share > 0.0F);
      AreaLight light{.arriving = let_through(visibility, i, grey(only(faces, 1.0F)))};
      if (none(largest(light.arriving) > 0.0F) && at.recorder == nullptr) continue;
      light.share = irradiance(lamp, surface.origin, surface.normal);
      light.diffuse = grey(0.0F);
      light.specular = phong_highlight(at, i);
      at.bsdf(i).for_each_blurred([&](const BlurredLobe& lobe, LobeKind kind) HWY_ATTR {
        if (kind == LobeKind::diffuse) {
          light.diffuse = mul_add(lobe.albedo, light.share, light.diffuse);
        } else if (Mask wanted = faces & (largest(lobe.albedo) > 0.0F); any(wanted)) {
          Float alpha = max(squared(lobe.roughness), 0.002F);
          Float covered = AreaLamp::share_of_lobe(lamp, surface.origin, lobe.axis, 2.0F * alpha / (1.0F + alpha));
          light.specular = light.specular + only(wanted, lobe.albedo * covered);
        }
      });
      add_from_lamp(at, lamp, i, only(faces, light.arriving * (light.diffuse + light.specular)));
      if (at.recorder != nullptr) at.recorder->area_lamp(index, i, at.reflects(i), sample, at.scratch.rays[i], light);
    }
  }
}

/// The pdf that light sampling has in the MIS weights. Any that both ways agree on is right. This one is twice that of
/// an even draw, since a sample is the best of several.
HWY_INLINE Float area_lamp_pdf(const Lamp& lamp, const AreaPoint& point) {
  return 2.0F / max(AreaLamp::solid_angle(lamp, point), 1e-15F);
}

/// Of a path's shadow rays in some lanes of a packet, which all go to one lamp.
HWY_NOINLINE void add_area_sample(const Vertices& at, const BsdfValue& value, const Visibility& visibility, int index,
                                  int packet, Mask asking) {
  const Lamp& lamp = at.scene.lights.lamps[index];
  const AreaSample& sample = at.scratch.areas[packet];
  Mask faces = asking & (sample.share > 0.0F);
  Float weight = sample.share * without_cosine(at, packet);
  if (at.scene.shares_area_lamps() && at.may_bounce()) {
    weight = weight * power_heuristic(area_lamp_pdf(lamp, sample.point), value.pdf);
  }
  AreaLight light{let_through(visibility, packet, grey(only(faces, 1.0F))), sample.share, value.diffuse * weight,
                  mul_add(value.specular, weight, phong_highlight(at, packet)), true};
  add_from_lamp(at, lamp, packet, only(faces, light.arriving * (light.diffuse + light.specular)));
  if (at.recorder != nullptr) at.recorder->area_lamp(index, packet, asking, sample, at.scratch.rays[packet], light);
}

/// Tries a point on each lamp, and keeps one by its light, as `choose_lamp` does. Returns the lamp's index.
HWY_NOINLINE Int choose_area_lamp(const Vertices& at, int packet, Float random, const Pair& aim) {
  const Lights& lights = at.scene.lights;
  const Surface& surface = at.wave.surfaces[packet];
  AreaSample& chosen = at.scratch.areas[packet];
  ShadowRay& ray = at.scratch.rays[packet];
  chosen = {{surface.normal, 1.0F, 0.0F}, 0.0F};
  ray = {surface.normal, out_of_use};
  Int index = lights.first_area;
  Float total = 0.0F;
  Float brightness = 1.0F;
  for (int i = lights.first_area; i < std::ssize(lights.lamps) && any(surface.hit); ++i) {
    const Lamp& lamp = lights.lamps[i];
    AreaPoint point = AreaLamp::point_on(lamp, surface.origin, aim);
    Float importance = only(surface.hit, AreaLamp::share_by(lamp, point, surface.normal) * mean(lamp.color));
    total = total + importance;
    Float share = importance / max(total, tiny);
    Mask takes = random < share;
    random = stretched(random, share);
    index = select(takes, Int(i), index);
    brightness = select(takes, mean(lamp.color), brightness);
    chosen.point = {select(takes, point.direction, chosen.point.direction),
                    select(takes, point.distance, chosen.point.distance),
                    select(takes, point.cosine, chosen.point.cosine)};
    ray = {chosen.point.direction, select(takes, AreaLamp::short_of(lamp, point), ray.far)};
  }
  chosen.share = only(ray.far > 0.0F, total / brightness);
  return index;
}

/// For path tracing. Glass that bends light stops these shadow rays, since the path's own ray finds the true way.
HWY_NOINLINE void sample_area_lamps(const Vertices& at, const BounceSampler& bounces, bool chooses_one) {
  const Lights& lights = at.scene.lights;
  const Wave& wave = at.wave;
  const auto value_at = [&](int i) HWY_ATTR {
    const AreaSample& sample = at.scratch.areas[i];
    return bounces.evaluate(i, at.bsdf(i), sample.point.direction, sample.share > 0.0F);
  };
  const auto matters = [&](const Visibility& visibility, int i) HWY_ATTR {
    Mask faces = at.scratch.areas[i].share > 0.0F;
    return at.recorder != nullptr || any(visibility.everywhere ? faces : faces & visibility.open[i]);
  };
  if (!chooses_one) {
    for (int index = lights.first_area; index < std::ssize(lights.lamps); ++index) {
      ShadowQuery query = at.kept(occlusion_rays + index);
      query.glass_blocks = query.panes_pass = true;
      const Visibility& visibility = trace_area_lamp(at.scene, wave, at.scratch, index, query);
      for (int i = 0; i < at.packets(); ++i) {
        if (matters(visibility, i)) add_area_sample(at, value_at(i), visibility, index, i, wave.surfaces[i].hit);
      }
    }
    return;
  }
  const Random choice = wave.random(lamp_choice_dimension, 1);
  const Random aim = wave.random(lamp_choice_dimension, 2);
  Packets<Int> chosen;
  for (int i = 0; i < at.packets(); ++i) {
    chosen[i] = choose_area_lamp(at, i, choice.square(wave.seed(i)).x, aim.square(wave.seed(i)));
  }
  const Visibility& visibility =
      at.scratch.shadows.towards_each(at.scene, wave, at.scratch.rays, {.glass_blocks = true, .panes_pass = true});
  for (int i = 0; i < at.packets(); ++i) {
    if (!matters(visibility, i)) continue;
    BsdfValue value = value_at(i);
    for_each_distinct(chosen[i], at.scratch.areas[i].share > 0.0F, [&](std::int32_t index, Mask active) HWY_ATTR {
      add_area_sample(at, value, visibility, index, i, active);
    });
  }
}

/// The lamps that rays have passed on their way from a mirror, glass or a path's bounce.
HWY_NOINLINE void add_area_lamps_met(const Vertices& at) {
  const Lights& lights = at.scene.lights;
  const bool is_shared = at.scene.shares_area_lamps();
  for (int i = 0; i < at.packets(); ++i) {
    const Ray& ray = at.wave.rays.packets[i];
    const PathState& path = at.wave.paths[i];
    Mask looks = (ray.far > 0.0F) & ~path.is(path_flag::misses_lamps);
    if (!is_shared) looks = looks & at.wave.seen(i) & ~path.is(path_flag::has_pdf);
    Float far = select(not_negative(ray.primitive), ray.far, infinity);
    Float blur = blur_of_lamps(at, i);
    for (int index = lights.first_area; index < std::ssize(lights.lamps) && any(looks); ++index) {
      const Lamp& lamp = lights.lamps[index];
      Pair stretch = any(blur > 0.0F) ? AreaLamp::stretch_by_blur(lamp, ray.origin, blur) : Pair{1.0F, 1.0F};
      AreaPoint point = AreaLamp::meet(lamp, ray, stretch);
      Mask meets = looks & (point.cosine > 0.0F);
      if (none(meets)) continue;
      meets = meets & (AreaLamp::short_of(lamp, point) < far);
      point.distance = point.distance + path.behind;
      Float weight = select(path.is(path_flag::has_pdf), power_heuristic(path.pdf, area_lamp_pdf(lamp, point)),
                            1.0F / (stretch.x * stretch.y));
      add_from_lamp(at, lamp, i, grey(only(meets, weight)));
      if (at.recorder != nullptr) at.recorder->lamp_met(index, i, meets, Vector(lamp.color) * weight);
    }
  }
}

/// Finds the lamps that the camera sees. They hide all else, so they are laid over the finished tile.
HWY_NOINLINE void find_seen_lamps(const Vertices& at, TileColors& cover) {
  const Lights& lights = at.scene.lights;
  for (int i = 0; i < max_packets; ++i) {
    const Ray& ray = at.wave.rays.packets[i];
    Float far = ray.far;
    Int nearest = -1;
    Vector color = grey(0.0F);
    for (int index = lights.first_area; index < std::ssize(lights.lamps); ++index) {
      const Lamp& lamp = lights.lamps[index];
      if (!lamp.is_seen) continue;
      AreaPoint point = AreaLamp::meet(lamp, ray);
      Float distance = AreaLamp::short_of(lamp, point);
      Mask meets = (point.cosine > 0.0F) & (distance < far);
      far = select(meets, distance, far);
      nearest = select(meets, Int(index), nearest);
      color = select(meets, lamp.color, color);
    }
    store_colors(color, cover, i);
    store_alpha(only(not_negative(nearest), 1.0F), cover, i);
    if (at.recorder != nullptr) at.recorder->lamp_seen(i, nearest);
  }
}

HWY_NOINLINE void draw_seen_lamps(const TileColors& cover, TileColors& tile) {
  for (int i = 0; i < max_packets; ++i) {
    Mask covered = load_alpha(cover, i) > 0.0F;
    store_colors(select(covered, load_colors(cover, i), load_colors(tile, i)), tile, i);
    store_alpha(select(covered, 1.0F, load_alpha(tile, i)), tile, i);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
