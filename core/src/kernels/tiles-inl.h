// Works out one sample of a tile's pixels.
#if defined(RAYDIAL_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_TILES_INL_H
#undef RAYDIAL_TILES_INL_H
#else
#define RAYDIAL_TILES_INL_H
#endif

#include "kernels/camera-inl.h"
#include "kernels/flow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The camera rays' hits as `TileMemory` keeps them.
struct KeptHits {
  bool has_faces;
  Packets<Float> distance;
  Packets<Int> primitive;
  Packets<FaceHit> faces;
};

class TileTracer {
 public:
  explicit TileTracer(Flow& flow) : flow_(flow) {}

  const TileColors& trace(const TileJob& job) {
    if (job.probe != nullptr) {
      Recorder recorder(*job.scene, *job.probe);
      trace_tile(job, recorder);
    } else {
      Unobserved nobody;
      trace_tile(job, nobody);
    }
    return tile_;
  }

 private:
  template <class Observer>
  HWY_INLINE void trace_tile(const TileJob& job, Observer& observer) {
    const FlatScene& scene = *job.scene;
    flow_.wave.depth = 0;
    flow_.wave.from_camera = flow_.wave.coherent = true;
    flow_.wave.sample = job.sample;
    flow_.wave.tile_seed = hash(static_cast<std::uint32_t>(job.y) << 16 | static_cast<std::uint32_t>(job.x));
    flow_.wave.pixel_width = job.camera->perspective ? 0 : job.camera->step_y;
    flow_.wave.pixel_spread = job.camera->perspective ? job.camera->step_y : 0;
    if (!find_camera_surfaces(job)) return;
    Shader<Observer>(job, flow_.wave, flow_.scratch, observer, tile_).shade();
    if (scene.pass != Pass::light || flow_.wave.bounds.empty() || (!scene.has_mirrors && scene.diffuse_bounces == 0)) {
      return;
    }

    scatter(scene, flow_.waiting);
    flow_.wave.from_camera = false;
    flow_.wave.depth = 1;
    flow_.follow_waiting([&]() HWY_ATTR {
      flow_.wave.coherent = scene.diffuse_bounces == 0 && flow_.wave.depth <= 2;
      flow_.find_surfaces(scene);
      Shader<Observer>(job, flow_.wave, flow_.scratch, observer, bounced_).shade();
      add_to_pixels();
      scatter(scene, flow_.next);
    });
  }

  HWY_INLINE void scatter(const FlatScene& scene, RayQueue& queue) {
    if (flow_.wave.bounds.empty()) return;
    const ScatterRules rules{.specular = scene.has_mirrors && !(scene.indirect_only && flow_.wave.from_camera),
                             .diffuse = scene.diffuse_bounces > 0,
                             .only_once = scene.emitters_only,
                             .last = flow_.wave.depth >= scene.bounces};
    Scatterer(scene, flow_.wave, rules, queue).scatter();
  }

  /// Returns false if the tile is empty sky of one colour, which it has then painted.
  HWY_NOINLINE bool find_camera_surfaces(const TileJob& job) {
    const FlatScene& scene = *job.scene;
    const TileCamera camera(job);

    auto* kept = job.memory != nullptr ? reinterpret_cast<KeptHits*>(job.memory->hits) : nullptr;
    const bool recalls = kept != nullptr && job.memory->has_hits;
    const Beam beam = camera.beam();
    flow_.wave.eye = beam.start;
    const Candidates candidates = cull(*scene.geometry, beam, {.stops_at_planes = true});
    if (candidates.empty() && scene.background.slope == Float3() && job.probe == nullptr) {
      for (int packet = 0; packet < max_packets; ++packet) store_colors(scene.background.middle, tile_, packet);
      return false;
    }
    camera.make_rays(flow_.wave);
    if (recalls && !candidates.empty()) {
      recall(*kept);
      SurfaceFinder(scene, flow_.wave).find();
      return true;
    }
    Intersector<Query::nearest>(scene, flow_.wave.rays, true).trace(candidates);
    flow_.pass_holes(scene);
    if (kept != nullptr && !candidates.empty()) keep(scene, *kept);
    return true;
  }

  HWY_INLINE void keep(const FlatScene& scene, KeptHits& kept) const {
    kept.has_faces = false;
    for (int i = 0; i < max_packets; ++i) {
      const Ray& ray = flow_.wave.rays.packets[i];
      kept.distance[i] = ray.far;
      kept.primitive[i] = ray.primitive;
      if (kept.has_faces || scene.geometry->meshes.empty()) continue;
      for_each_distinct(ray.primitive, flow_.wave.surfaces[i].hit, [&](std::int32_t index, Mask /*lanes*/) HWY_ATTR {
        kept.has_faces = kept.has_faces || scene.geometry->primitives[index].form == Form::mesh;
      });
    }
    if (kept.has_faces) kept.faces = flow_.wave.rays.faces;
  }

  HWY_INLINE void recall(const KeptHits& kept) {
    for (int i = 0; i < max_packets; ++i) {
      flow_.wave.rays.packets[i].far = kept.distance[i];
      flow_.wave.rays.packets[i].primitive = kept.primitive[i];
    }
    if (kept.has_faces) flow_.wave.rays.faces = kept.faces;
  }

  /// Lane by lane, since several rays of a packet may belong to one pixel.
  HWY_NOINLINE void add_to_pixels() {
    std::array<std::int32_t, tile_pixels> slots;
    for (int i = 0; i < flow_.wave.rays.count; ++i) {
      store_colors(load_colors(bounced_, i) * flow_.wave.lineages[i].weight, bounced_, i);
      store(flow_.wave.lineages[i].slot, &slots[static_cast<std::size_t>(i) * lanes]);
    }
    for (int ray = 0; ray < flow_.wave.rays.count * lanes && slots[ray] >= 0; ++ray) {
      for (int c = 0; c < 3; ++c) tile_.channels[c][slots[ray]] += bounced_.channels[c][ray];
    }
  }

  Flow& flow_;
  TileColors tile_{};
  TileColors bounced_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
