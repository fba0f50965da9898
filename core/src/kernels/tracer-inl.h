// Takes waves of rays through the stages: hits, surfaces, shading, and the rays that go on.
#if defined(RAYDIAL_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_TRACER_INL_H
#undef RAYDIAL_TRACER_INL_H
#else
#define RAYDIAL_TRACER_INL_H
#endif

#include "kernels/camera-inl.h"
#include "kernels/develop-inl.h"
#include "kernels/scatter-inl.h"
#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The camera rays' hits as `TileMemory` keeps them.
struct KeptHits {
  bool has_faces;
  Packets<Float> distance;
  Packets<Int> primitive;
  Packets<FaceHit> faces;
};

class WaveTracer final : public Tracer {
 public:
  WaveTracer() : wave_(), scratch_() {}

  const TileColors& trace(const TileJob& job) override {
    if (job.probe != nullptr) {
      Recorder recorder(*job.scene, *job.probe);
      trace_tile(job, recorder);
    } else {
      Unobserved nobody;
      trace_tile(job, nobody);
    }
    return tile_;
  }

  void accumulate(const TileColors& sample, TileColors& sum) const override {
    for (int packet = 0; packet < max_packets; ++packet) add_colors(load_colors(sample, packet), sum, packet);
  }

  void develop(const TileColors& sum, Development development, Pixel* out, std::size_t stride) const override {
    switch (development.curve) {
      case Curve::linear: return develop_tile<Curve::linear>(sum, development.scale, out, stride);
      case Curve::srgb: return develop_tile<Curve::srgb>(sum, development.scale, out, stride);
      case Curve::filmic: return develop_tile<Curve::filmic>(sum, development.scale, out, stride);
    }
  }

  void survey(const FlatScene& scene, Survey survey, std::span<const LooseRay> rays, std::uint32_t seed, std::span<Sighting> found) override {
    start_loose(rays, seed);
    waiting_.take(0, wave_);
    waiting_.clear();
    find_surfaces(scene);
    for (int i = 0; i < std::ssize(rays); ++i) {
      const auto [packet, lane] = std::div(i, lanes);
      const Ray& ray = wave_.rays.packets[packet];
      const Surface& surface = wave_.surfaces[packet];
      found[i] = {.primitive = lane_of(ray.primitive, lane), .face = lane_of(wave_.rays.faces[packet].face, lane), .distance = lane_of(ray.far, lane),
                  .point = lane_of(surface.origin, lane), .normal = lane_of(surface.normal, lane), .base = lane_of(surface.base, lane)};
      if (scene.has_emission) found[i].emission = lane_of(emission_seen(wave_, packet), lane);
    }
    if (survey == Survey::surfaces || wave_.bounds.empty()) return;
    const auto add = [&](Float3 Sighting::*member, int packet, const Vector& light) HWY_ATTR {
      for (int i = packet * lanes; i < std::min<int>((packet + 1) * lanes, std::ssize(rays)); ++i) found[i].*member += lane_of(light, i % lanes);
    };
    for (int index = 0; index < std::ssize(scene.lights); ++index) {
      const FlatLight& light = scene.lights[index];
      const Arrival& arrival = scratch_.shadows.towards(scene, wave_, index, {});
      for (int i = 0; i < wave_.rays.count; ++i) {
        const Surface& surface = wave_.surfaces[i];
        LightTerms terms = light_terms(light, surface, wave_.rays.packets[i].direction, Coefficients(scene, wave_, i), surface.hit, false);
        add(&Sighting::direct, i, let_through(arrival, i, surface.base * light.color * terms.diffuse));
      }
    }
    if (!scene.emitters.empty()) {
      sample_emitters(scene, wave_, scratch_, static_cast<int>(rays.size()), [&](int packet, const Vector& light) HWY_ATTR { add(&Sighting::emitted, packet, light); });
    }
  }

  void trace_photons(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) override {
    start_loose(batch.rays, batch.seed);
    follow_waiting([&]() HWY_ATTR {
      find_surfaces(scene);
      if (wave_.depth > 0) deposit(scene, batch, landed);
      for (int i = 0; i < wave_.rays.count; ++i) {
        // A photon's journey counts only up to its first diffuse surface.
        Lineage& lineage = wave_.lineages[i];
        lineage.travelled = lineage.travelled - only(~equal(lineage.scatter, 0.0F) & wave_.surfaces[i].hit, wave_.rays.packets[i].far);
      }
      const ScatterRules rules{.specular = scene.has_mirrors, .diffuse = true, .last = wave_.depth >= scene.bounces, .photons = true,
                               .takes_ambient = batch.from_sky};
      Scatterer(scene, wave_, rules, next_).scatter();
    });
  }

 private:
  static constexpr int loose_ray_floats = sizeof(LooseRay) / sizeof(float);

  template <class Observer>
  HWY_INLINE void trace_tile(const TileJob& job, Observer& observer) {
    const FlatScene& scene = *job.scene;
    wave_.depth = 0;
    wave_.from_camera = wave_.coherent = true;
    wave_.sample = job.sample;
    wave_.tile_seed = hash(static_cast<std::uint32_t>(job.y) << 16 | static_cast<std::uint32_t>(job.x));
    wave_.pixel_width = job.camera->perspective ? 0 : job.camera->step_y;
    wave_.pixel_spread = job.camera->perspective ? job.camera->step_y : 0;
    if (!find_camera_surfaces(job)) return;
    Shader<Observer>(job, wave_, scratch_, observer, tile_).shade();
    if (scene.pass != Pass::light || wave_.bounds.empty() || (!scene.has_mirrors && scene.diffuse_bounces == 0)) return;

    scatter(scene, waiting_);
    wave_.from_camera = false;
    wave_.depth = 1;
    follow_waiting([&]() HWY_ATTR {
      wave_.coherent = scene.diffuse_bounces == 0 && wave_.depth <= 2;
      find_surfaces(scene);
      Shader<Observer>(job, wave_, scratch_, observer, bounced_).shade();
      add_to_pixels();
      scatter(scene, next_);
    });
  }

  /// Takes the waiting rays wave by wave, and then those that `process` has put in the next queue, until none are left.
  template <class Process>
  HWY_INLINE void follow_waiting(const Process& process) {
    for (; waiting_.size() > 0; ++wave_.depth) {
      for (int first = 0; first < waiting_.size(); first += tile_pixels) {
        waiting_.take(first, wave_);
        process();
      }
      waiting_.clear();
      std::swap(waiting_, next_);
    }
  }

  HWY_INLINE void scatter(const FlatScene& scene, RayQueue& queue) {
    if (wave_.bounds.empty()) return;
    const ScatterRules rules{.specular = scene.has_mirrors && !(scene.indirect_only && wave_.from_camera),
                             .diffuse = scene.diffuse_bounces > 0, .only_once = scene.emitters_only, .last = wave_.depth >= scene.bounces};
    Scatterer(scene, wave_, rules, queue).scatter();
  }

  /// Returns false if the tile is empty sky of one colour, which it has then painted.
  HWY_NOINLINE bool find_camera_surfaces(const TileJob& job) {
    const FlatScene& scene = *job.scene;
    const TileCamera camera(job);
    const CullOptions options{.stops_at_planes = true};
    auto* kept = job.memory != nullptr ? reinterpret_cast<KeptHits*>(job.memory->hits) : nullptr;
    const bool recalls = kept != nullptr && job.memory->has_hits;
    const Candidates candidates = cull(*scene.geometry, camera.beam(0, tile_pixels - 1), options);
    if (candidates.empty() && scene.background.slope == Float3() && job.probe == nullptr) {
      for (int packet = 0; packet < max_packets; ++packet) store_colors(scene.background.middle, tile_, packet);
      return false;
    }
    camera.make_rays(wave_);
    if (recalls && !candidates.empty()) {
      recall(*kept);
      SurfaceFinder(scene, wave_).find();
      return true;
    }
    Intersector<Query::nearest>(scene, wave_.rays, true).trace(candidates, options, [&](PacketRange range) {
      return camera.beam(range.begin * lanes, range.end * lanes - 1);
    });
    pass_holes(scene);
    if (kept != nullptr && !candidates.empty()) keep(scene, *kept);
    return true;
  }

  HWY_INLINE void find_surfaces(const FlatScene& scene) {
    Intersector<Query::nearest>(scene, wave_.rays, wave_.coherent).trace({.stops_at_planes = true});
    pass_holes(scene);
  }

  /// Finds the surfaces of the hits, tracing on wherever a ray has met a hole.
  HWY_NOINLINE void pass_holes(const FlatScene& scene) {
    constexpr int most_layers = 256;
    SurfaceFinder(scene, wave_).find();
    for (int layer = 0; layer < most_layers && scene.has_holes; ++layer) {
      bool any_hole = false;
      for (int i = 0; i < wave_.rays.count; ++i) {
        any_hole = any_hole || any(wave_.details[i].hole);
        go_on(wave_.rays.packets[i], wave_.surfaces[i], wave_.details[i].hole, infinity);
      }
      if (!any_hole) return;
      Intersector<Query::nearest>(scene, wave_.rays, wave_.coherent).trace();
      SurfaceFinder(scene, wave_).find();
    }
  }

  HWY_INLINE void keep(const FlatScene& scene, KeptHits& kept) const {
    kept.has_faces = false;
    for (int i = 0; i < max_packets; ++i) {
      const Ray& ray = wave_.rays.packets[i];
      kept.distance[i] = ray.far;
      kept.primitive[i] = ray.primitive;
      if (kept.has_faces || scene.geometry->meshes.empty()) continue;
      for_each_distinct(ray.primitive, wave_.surfaces[i].hit, [&](std::int32_t index, Mask /*lanes*/) HWY_ATTR {
        kept.has_faces = kept.has_faces || scene.geometry->primitives[index].form == Form::mesh;
      });
    }
    if (kept.has_faces) kept.faces = wave_.rays.faces;
  }

  HWY_INLINE void recall(const KeptHits& kept) {
    for (int i = 0; i < max_packets; ++i) {
      wave_.rays.packets[i].far = kept.distance[i];
      wave_.rays.packets[i].primitive = kept.primitive[i];
    }
    if (kept.has_faces) wave_.rays.faces = kept.faces;
  }

  /// Lane by lane, since several rays of a packet may belong to one pixel.
  HWY_NOINLINE void add_to_pixels() {
    std::array<std::int32_t, tile_pixels> slots;
    for (int i = 0; i < wave_.rays.count; ++i) {
      store_colors(load_colors(bounced_, i) * wave_.lineages[i].weight, bounced_, i);
      store(wave_.lineages[i].slot, &slots[static_cast<std::size_t>(i) * lanes]);
    }
    for (int ray = 0; ray < wave_.rays.count * lanes && slots[ray] >= 0; ++ray) {
      for (int c = 0; c < 3; ++c) tile_.channels[c][slots[ray]] += bounced_.channels[c][ray];
    }
  }

  HWY_NOINLINE void start_loose(std::span<const LooseRay> rays, std::uint32_t seed) {
    wave_.from_camera = wave_.coherent = false;
    wave_.depth = wave_.sample = 0;
    wave_.tile_seed = hash(seed);
    wave_.pixel_width = wave_.pixel_spread = 0;
    const LooseRay& first = rays.front();
    for (int begin = 0; begin < std::ssize(rays); begin += lanes) {
      Mask in_use = first_lanes(static_cast<int>(rays.size()) - begin);
      Int index = select(in_use, count_from(begin), Int(0)) * loose_ray_floats;
      waiting_.push(in_use, gather3(&first.origin.x, index), gather3(&first.direction.x, index), gather(&first.far, index),
                    {gather3(&first.weight.x, index), 0.0F, gather(&first.scatter, index), count_from(begin), 0});
    }
  }

  HWY_NOINLINE void deposit(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) const {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const Surface& surface = wave_.surfaces[i];
      if (none(surface.hit)) continue;
      const Lineage& lineage = wave_.lineages[i];
      Mask caustic = equal(lineage.scatter, 0.0F);
      Mask lands = surface.hit & (Coefficients(scene, wave_, i)[&FlatMaterial::diffuse] > 0.0F) & (~caustic | mask_of(batch.light != nullptr));
      Float journey = lineage.travelled + only(caustic, wave_.rays.packets[i].far);
      Int slot = select(lands, lineage.slot, Int(0));
      Float strength = gather(batch.powers.data(), slot);
      if (const FlatLight* light = batch.light; light != nullptr && !light->directional) {
        // Photons thin out with distance by themselves, which a light with no falloff must undo.
        if (!light->falls_off) strength = strength * journey * journey;
        strength = strength * spot_cone(*light, gather3(&batch.rays.front().direction.x, slot * loose_ray_floats));
      }
      Vector power = lineage.weight * strength;
      for (int lane = 0; lane < lanes; ++lane) {
        if (lane_of(lands, lane)) landed.push_back({lane_of(surface.origin, lane), lane_of(surface.normal, lane), lane_of(power, lane), lane_of(wave_.rays.packets[i].primitive, lane)});
      }
    }
  }

  Wave wave_;
  ShaderScratch scratch_;
  TileColors tile_{};
  TileColors bounced_{};
  RayQueue waiting_;
  RayQueue next_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
