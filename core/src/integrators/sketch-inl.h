// Draws the sketch of a tile. It follows mirrors and clear glass, so that what they show stays sharp.
#pragma once

#include "integrators/sketch.hpp"
#include "integrators/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Int halves_of(Float first, Float second) {
  return ((bits_of(first) + 0x8000) & 0xFFFF0000U) | ((bits_of(second) + 0x8000) >> 16);
}
HWY_INLINE Float first_half(Int word) { return from_bits(word & 0xFFFF0000U); }
HWY_INLINE Float second_half(Int word) { return from_bits(word << 16); }

class Sketcher {
 public:
  Sketcher(Wavefront& wavefront, TileTracer& tiles, const TileJob& job, const FlatScene& unshadowed,
           const SketchStyle& style)
      : wavefront_(wavefront),
        wave_(wavefront.wave),
        tiles_(tiles),
        job_(job),
        scene_(*job.scene),
        unshadowed_(unshadowed),
        style_(style) {}

  HWY_NOINLINE void draw(TileSketch& sketch) {
    tiles_.find_seen_surfaces(job_);
    const Vertices seen{job_, scene_, wave_, wavefront_.scratch, known_, nullptr};
    const bool reflects = scene_.floor_look.reflection > 0;
    const bool has_lamps = std::ranges::any_of(scene_.lights.areas(), &Lamp::is_seen);
    if (has_lamps) find_seen_lamps(seen, lamps_);
    if (reflects && scene_.cove && seen.any_hit()) mirror_in_cove(seen, wavefront_.next);
    shade(known_, guide_);
    note_surfaces(sketch);
    if (reflects && scene_.floor != nullptr) mirror_in_unseen_floor(seen, sketch);
    std::swap(wavefront_.waiting, wavefront_.next);
    wave_.kind = RayKind::bounced;
    wave_.culls_back_faces = false;
    for (wave_.depth = 1; wavefront_.waiting.size() > 0; ++wave_.depth) {
      wave_.coherence = wave_.depth > 2 ? Coherence::scattered : Coherence::coherent;
      wavefront_.for_each_wave(scene_, [&]() HWY_ATTR {
        shade(bounced_known_, bounced_guide_);
        note_surfaces_beyond(sketch);
        add_to_pixels(wave_, bounced_known_, std::span(&known_, 1));
        add_to_pixels(wave_, bounced_guide_, std::span(&guide_, 1));
      });
    }
    for (int i = 0; i < max_packets; ++i) {
      Mask is_lamp = has_lamps ? load_alpha(lamps_, i) > 0.0F : mask_of(false);
      Vector known =
          has_lamps ? select(is_lamp, load_colors(lamps_, i), load_colors(known_, i)) : load_colors(known_, i);
      Vector guide = only(~is_lamp, load_colors(guide_, i));
      store(halves_of(known.x, known.y), word(sketch, 0, i));
      store(halves_of(known.z, guide.x), word(sketch, 1, i));
      if (sketch.has_surfaces) store(halves_of(guide.y, guide.z), word(sketch, 2, i));
    }
  }

 private:
  static std::int32_t* word(TileSketch& sketch, int index, int packet) {
    return &sketch.words[index][static_cast<std::size_t>(packet) * lanes];
  }

  HWY_NOINLINE void shade(TileColors& known, TileColors& guide) {
    const Vertices sure{job_, scene_, wave_, wavefront_.scratch, known, nullptr};
    const Vertices guessed{job_, unshadowed_, wave_, wavefront_.scratch, guide, nullptr};
    // A path finds what glass shows by a way of its own choice, so a factor errs less there than a difference.
    const bool finds_guide = style_.is_open && !wave_.from_camera();
    for (int i = 0; i < sure.packets(); ++i) store_colors(grey(0.0F), finds_guide ? known : guide, i);
    add_found_light(finds_guide ? guessed : sure);
    if (!sure.any_hit()) return;
    for (int index = 0; index < (style_.is_open ? scene_.lights.first_area : style_.crisp_lamps); ++index) {
      const Vertices& at = index < style_.crisp_lamps ? sure : guessed;
      add_lamp<false>(at, index, shadows_of_lamp(at, index));
    }
    if (style_.is_open && scene_.lights.has_areas()) add_blurred_area_lamps(guessed);
    Scatterer(scene_, wave_, wavefront_.scratch, wavefront_.next).follow_lobes([&](int i) HWY_ATTR {
      return guess(guessed, i);
    });
  }

  [[nodiscard]] HWY_INLINE Vector surroundings(const Vector& axis, Float roughness) const {
    if (!style_.is_open) return grey(style_.ambient);
    return blurred_environment(scene_.lights, axis, roughness) + unblocked_sky(scene_.lights, axis) +
           grey(style_.ambient);
  }

  /// Adds to the guide all that a packet's surfaces reflect, but for the lobes that it returns to be traced.
  HWY_NOINLINE DeltaLobes guess(const Vertices& at, int packet) {
    constexpr float worth_a_ray = 0.07F;
    constexpr float clear_roughness = 0.1F;
    constexpr float matte_roughness = 0.5F;
    constexpr float most_of_the_light = 0.7F;
    constexpr float flat_cosine = 0.9999F;
    const Bsdf bsdf = at.bsdf(packet);
    const Mask hit = wave_.surfaces[packet].hit;
    Vector guide = grey(0.0F);
    Float all_albedo = tiny;
    Float glossy = 0.0F;
    Float sharpest = 1.0F;
    bsdf.for_each_blurred([&](const BlurredLobe& lobe, LobeKind /*kind*/) HWY_ATTR {
      Mask reflects = hit & (largest(lobe.albedo) > 0.0F);
      if (none(reflects)) return;
      guide = guide + only(reflects, lobe.albedo * surroundings(lobe.axis, lobe.roughness));
      Float albedo = only(reflects, mean(lobe.albedo));
      all_albedo = all_albedo + albedo;
      glossy = mul_add(albedo, max(1.0F - lobe.roughness * (1 / matte_roughness), 0.0F), glossy);
      sharpest = min(sharpest, select(reflects, lobe.roughness, 1.0F));
    });
    DeltaLobes lobes = bsdf.sharp_lobes(wave_.details[packet], {0.0F, 0.0F});
    wave_.add_schlick_lobes(*scene_.materials, packet, lobes);
    // Phong's glass has no roughness.
    Float blur = scene_.materials->has_pbr ? only(wave_.pbr[packet].lanes_in_use & (sharpest < 1.0F), sharpest) : 0.0F;
    Float sharp = 1.0F;  // The share of a mirror that shows an image.
    if (HWY_UNLIKELY(scene_.materials->has_fuzzed_mirrors)) {
      blur = max(blur, FuzzedMirrorBsdf::roughness(wave_.books[packet]));
      sharp = smoothstep(2.0F - wave_.books[packet].fuzz * (1 / FuzzedMirrorBsdf::clear_fuzz));
    }
    Float heaviest = 0.0F;
    Mask mirrors = mask_of(false);
    Float throughput = largest(wave_.path(packet).throughput);
    for (DeltaLobe* lobe : {&lobes.reflected, &lobes.refracted}) {
      Float weight = only(hit, largest(lobe->weight));
      if (none(weight > 0.0F)) continue;
      // Each gives way by degrees, or there would be a line where it does.
      Float traced = smoothstep(weight * throughput * (1 / worth_a_ray) - 1.0F) *
                     (lobe == &lobes.refracted ? smoothstep(2.0F - blur * (1 / clear_roughness)) : sharp);
      if (Mask guessed = (weight > 0.0F) & (traced < 1.0F); any(guessed)) {
        guide = guide + only(guessed, lobe->weight * (1.0F - traced) * surroundings(normalize(lobe->direction), blur));
      }
      lobe->weight = lobe->weight * traced;
      if (lobe == &lobes.reflected) mirrors = weight > largest(lobes.refracted.weight);
      heaviest = max(heaviest, weight * traced);
      all_albedo = all_albedo + weight;
      glossy = glossy + weight;
    }
    add_colors(guide, at.colors, packet);
    const Vector& normal = wave_.surfaces[packet].normal;
    Mask is_window = hit & (heaviest > most_of_the_light * all_albedo);
    if (any(is_window) && any(is_window & (dot(normal, lane_of(normal, first_true(is_window))) < flat_cosine))) {
      is_window = mask_of(false);
    }
    looks_[packet] = {glossy / all_albedo, only(is_window, heaviest * throughput), is_window & mirrors};
    return lobes;
  }

  /// The unseen floor is a surface too, whose guide is the backdrop behind it.
  HWY_NOINLINE void note_surfaces(TileSketch& sketch) {
    constexpr float dark_floor = 0.01F;  // It may still reflect.
    sketch.has_surfaces = false;
    for (int i = 0; i < max_packets; ++i) {
      const Surface& surface = wave_.surfaces[i];
      const Ray& ray = wave_.rays.packets[i];
      Float distance = only(surface.hit, ray.far);
      Vector normal = only(surface.hit, surface.normal);
      Look look = any(surface.hit) ? looks_[i] : Look{0.0F, 0.0F, mask_of(false)};
      Float gloss = only(surface.hit, look.gloss);
      store_colors(only(look.mirrors, normal), windows_, i);
      store_alpha(look.onwards, windows_, i);
      if (scene_.floor != nullptr && !all(surface.hit)) {
        Float to_floor = floor_distance(*scene_.floor, ray);
        Mask on_floor = ~surface.hit & lies_within(*scene_.floor, floor_reach(scene_), ray, to_floor);
        Vector backdrop = load_colors(known_, i);
        store_colors(only(~on_floor, backdrop), known_, i);
        add_colors(only(on_floor, scene_.transparent() ? grey(1.0F) : max(backdrop, grey(dark_floor))), guide_, i);
        distance = select(on_floor, to_floor, distance);
        normal = select(on_floor, scene_.floor->up, normal);
        gloss = select(on_floor, SketchPixel::on_floor, gloss);
      }
      sketch.has_surfaces = sketch.has_surfaces || any(distance > 0.0F);
      store(halves_of(normal.x, normal.y), word(sketch, 3, i));
      store(halves_of(normal.z, gloss), word(sketch, 4, i));
      store(distance * dot(ray.direction, job_.camera->forward), &sketch.depth[static_cast<std::size_t>(i) * lanes]);
    }
  }

  /// It puts the floor's surfaces in place of the wave's.
  HWY_NOINLINE void mirror_in_unseen_floor(const Vertices& at, TileSketch& sketch) {
    Extent extent;
    for (int i = 0; i < max_packets; ++i) {
      const Ray& ray = wave_.rays.packets[i];
      Surface& surface = wave_.surfaces[i];
      surface.hit = second_half(load(word(sketch, 4, i))) < 0.0F;
      surface.origin = mul_add(ray.direction, only(surface.hit, floor_distance(*scene_.floor, ray)), ray.origin);
      surface.normal = scene_.floor->up;
      extent.add(surface.origin, surface.hit);
    }
    wave_.bounds = extent.box();
    wave_.left_behind = no_primitive;
    if (!at.any_hit()) return;
    Packets<Float> shares;
    mirror_in_floor(
        at, [&](int i) HWY_ATTR { return wave_.surfaces[i].hit; }, wavefront_.next, shares);
    for (int i = 0; i < max_packets; ++i) store_colors(load_colors(guide_, i) * (1.0F - shares[i]), guide_, i);
  }

  /// What a flat mirror or pane shows lies still behind it as the eye moves. So it takes the place of that surface.
  HWY_NOINLINE void note_surfaces_beyond(TileSketch& sketch) {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const PathState& path = wave_.paths[i];
      const Surface& surface = wave_.surfaces[i];
      Float awaited = gather(windows_.alpha.data(), path.slot);
      Mask replaces = surface.hit & (awaited > 0.0F) & (largest(path.throughput) > 0.9F * awaited);
      if (none(replaces)) continue;
      const auto& [x, y, z] = windows_.channels;
      Vector mirror(gather(x.data(), path.slot), gather(y.data(), path.slot), gather(z.data(), path.slot));
      Vector normal = -mirrored(surface.normal, mirror);
      Int normal_xy = halves_of(normal.x, normal.y);
      Int normal_z_gloss = halves_of(normal.z, looks_[i].gloss);
      Float further = 1.0F + wave_.rays.packets[i].far / path.travelled;
      Float onwards = only(~looks_[i].mirrors, looks_[i].onwards);
      for_each_bit(bits_of(replaces), [&](int lane) HWY_ATTR {
        const int slot = lane_of(path.slot, lane);
        sketch.words[3][slot] = lane_of(normal_xy, lane);
        sketch.words[4][slot] = lane_of(normal_z_gloss, lane);
        sketch.depth[slot] *= lane_of(further, lane);
        windows_.alpha[slot] = lane_of(onwards, lane);
      });
    }
  }

  struct Look {
    Float gloss;
    Float
        onwards;  ///< At a flat mirror or pane, the throughput of the ray that carries most of the light. Otherwise 0.
    Mask mirrors;
  };

  Wavefront& wavefront_;
  Wave& wave_;
  TileTracer& tiles_;
  const TileJob& job_;
  const FlatScene& scene_;
  const FlatScene& unshadowed_;
  const SketchStyle& style_;
  TileColors known_, guide_, bounced_known_, bounced_guide_, lamps_;
  Packets<Look> looks_;
  TileColors windows_;  ///< By pixel: the normal of the mirror that it looks into, if any, and `Look::onwards`.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
