// The stages that all rays go through, whether they are for a picture, a survey or photons.
#pragma once

#include "integrators/queue-inl.h"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr int loose_ray_floats = sizeof(LooseRay) / sizeof(float);

/// The wave that is being traced, and the rays that wait for their turn.
struct Wavefront {
  HWY_NOINLINE void start_loose(std::span<const LooseRay> rays, std::uint32_t seed, std::int32_t flags = 0) {
    wave.kind = RayKind::bounced;
    wave.culls_back_faces = false;
    wave.meets_cove = false;
    wave.coherence = Coherence::scattered;
    wave.depth = 0;
    wave.sampling = {.tile_seed = hash(seed)};
    for (int begin = 0; begin < std::ssize(rays); begin += lanes) {
      const int count = std::min(static_cast<int>(rays.size()) - begin, lanes);
      Ray ray{};
      PathState path{.slot = count_from(begin)};
      for (int lane = 0; lane < count; ++lane) {
        const LooseRay& loose = rays[begin + lane];
        set_lane(ray.origin, lane, loose.origin);
        set_lane(ray.direction, lane, loose.direction);
        set_lane(ray.far, lane, loose.far);
        set_lane(path.throughput, lane, loose.throughput);
        set_lane(path.pdf, lane, loose.pdf.value_or(0));
        set_lane(path.flags, lane, loose.pdf ? flags | path_flag::has_pdf : flags);
      }
      ray.primitive = no_primitive;
      waiting.push(first_lanes(count), ray, 0, path);
    }
  }

  /// Finds the surfaces of the waiting rays wave by wave. The rays that `process` puts in `next` then wait in their
  /// place.
  template <class Process>
  HWY_INLINE void for_each_wave(const FlatScene& scene, const Process& process) {
    for_each_wave(scene, process, [] {});
  }

  /// The same, and then `finish` for the waves of the rays that `process` has put in `unfinished`, with their hits.
  template <class Process, class Finish>
  HWY_INLINE void for_each_wave(const FlatScene& scene, const Process& process, const Finish& finish) {
    const bool sorts = scene.method.integrator == Integrator::path;
    if (sorts) intersect_and_sort(scene);
    for (int first = 0; first < waiting.size(); first += tile_pixels) {
      waiting.take(first, wave);
      if (!sorts) intersect(scene);
      find_surfaces(scene);
      process();
    }
    for (int first = 0; first < unfinished.size(); first += tile_pixels) {
      unfinished.take(first, wave);
      SurfaceFinder(scene, wave).find();
      finish();
    }
    unfinished.clear();
    waiting.clear();
    std::swap(waiting, next);
  }

  /// Finds the surfaces of the hits, tracing on wherever a ray has met a hole.
  HWY_NOINLINE void find_surfaces(const FlatScene& scene) {
    const Materials& materials = *scene.materials;
    SurfaceFinder(scene, wave).find();
    if (wave.from_camera()) pass_surfaces_at_eye(scene);
    if ((materials.all_opacities & opacity::holes) == 0 && !materials.glass.nests() &&
        !(materials.has_single_sided_shapes && wave.culls_back_faces)) {
      return;
    }
    Packets<Mask> undecided;
    for (int i = 0; i < wave.rays.count; ++i) undecided[i] = mask_of(true);
    for (int layer = 0;; ++layer) {
      // Each layer has numbers of its own, or a ray that passed one would pass all that are as clear.
      const Random random = wave.random(Dimension::alpha, layer % 256 << 23);
      PacketSet passing = PacketSet::none();
      for (int i = 0; i < wave.rays.count; ++i) {
        Mask& passes = undecided[i];
        passes = passes & wave.surfaces[i].hit & (wave.details[i].coverage < 1.0F);
        if (any(passes)) {
          passes = passes & (wave.details[i].coverage < mul_add(random.square(wave.seed(i)).x, 0.998F, 0.001F));
        }
        passing.add(i, any(passes));
        go_on(wave.rays.packets[i], wave.surfaces[i], passes, infinity);
      }
      if (passing.empty()) return;
      Intersector<Query::nearest>(*scene.geometry, wave.rays, wave.coherence, visible(scene)).trace();
      SurfaceFinder(scene, wave).find_again(passing);
    }
  }

  /// What the wave's rays can hit.
  [[nodiscard]] Subset visible(const FlatScene& scene) const {
    return {.single_sided = wave.culls_back_faces ? scene.materials->single_sided.data() : nullptr,
            .decals = scene.materials->any_decals()};
  }

  Wave wave;
  Scratch scratch;
  RayQueue waiting;
  RayQueue unfinished;
  RayQueue next;

 private:
  /// A camera that lies on a surface would be before it or behind it as each ray is rounded. So no ray sees it there.
  HWY_INLINE void pass_surfaces_at_eye(const FlatScene& scene) {
    constexpr float flattest_glance = 1024;  // Lengths along a ray for each one across the surface.
    const Box& eye = wave.eye;
    const float rounding = clearance_share * (largest(max(abs(eye.low), abs(eye.high))) + scene.geometry->magnitude);
    const float reach = flattest_glance * rounding;
    if (wave.bounds.overlaps({eye.low - splat3(reach), eye.high + splat3(reach)})) pass_surfaces_within(scene, reach);
  }

  HWY_NOINLINE void pass_surfaces_within(const FlatScene& scene, float reach) {
    for (;;) {
      Packets<Mask> passes;
      PacketSet passing = PacketSet::none();
      for (int i = 0; i < wave.rays.count; ++i) {
        const Ray& ray = wave.rays.packets[i];
        const Surface& surface = wave.surfaces[i];
        passes[i] = mask_of(false);
        Mask is_close = not_negative(ray.primitive) & (ray.far < reach);
        for_each_distinct(ray.primitive, is_close, [&](std::int32_t index, Mask near) HWY_ATTR {
          Float rounding = (largest(abs(ray.origin)) + scene.geometry->primitives[index].magnitude) * clearance_share;
          passes[i] = passes[i] | (near & (ray.far * abs(dot(surface.normal, ray.direction)) < rounding));
          passing.add(i, any(passes[i]));
        });
      }
      if (passing.empty()) return;
      for (int i = 0; i < wave.rays.count; ++i) go_on(wave.rays.packets[i], wave.surfaces[i], passes[i], infinity);
      Intersector<Query::nearest>(*scene.geometry, wave.rays, wave.coherence, visible(scene)).trace();
      SurfaceFinder(scene, wave).find_again(passing);
    }
  }

  HWY_INLINE void intersect(const FlatScene& scene) {
    Intersector<Query::nearest>(*scene.geometry, wave.rays, wave.coherence, visible(scene))
        .trace({.stops_at_planes = true});
  }

  /// Scattered rays hit all sorts of things, and many hit nothing. Sorted by what they hit, they fill their packets.
  HWY_NOINLINE void intersect_and_sort(const FlatScene& scene) {
    for (int first = 0; first < waiting.size(); first += tile_pixels) {
      waiting.take(first, wave);
      intersect(scene);
      for (int i = 0; i < wave.rays.count; ++i) {
        const Ray& ray = wave.rays.packets[i];
        Int bin = select(not_negative(ray.primitive), ray.primitive & (hit_bins - 1), Int(hit_bins));
        for_each_distinct(bin, first_lanes(wave.ray_count - i * lanes), [&](std::int32_t index, Mask active) HWY_ATTR {
          bins_[index].push(active, ray, wave.rays.faces[i], wave.paths[i]);
        });
      }
    }
    waiting.clear();
    for (RayQueue& bin : bins_) {
      if (bin.size() > 0) waiting.append(bin);
    }
  }

  static constexpr int hit_bins = 32;
  std::array<RayQueue, hit_bins + 1> bins_;  ///< The last is for misses.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
