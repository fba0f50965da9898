// The stages that all rays go through, whether they are for a picture, a survey or photons.
#if defined(RAYDIAL_FLOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_FLOW_INL_H
#undef RAYDIAL_FLOW_INL_H
#else
#define RAYDIAL_FLOW_INL_H
#endif

#include "kernels/scatter-inl.h"
#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr int loose_ray_floats = sizeof(LooseRay) / sizeof(float);

/// The wave that is being traced, and the rays that wait for their turn.
struct Flow {
  HWY_NOINLINE void start_loose(std::span<const LooseRay> rays, std::uint32_t seed) {
    wave.from_camera = wave.coherent = false;
    wave.depth = wave.sample = 0;
    wave.tile_seed = hash(seed);
    wave.pixel_width = wave.pixel_spread = 0;
    const LooseRay& first = rays.front();
    for (int begin = 0; begin < std::ssize(rays); begin += lanes) {
      Mask in_use = first_lanes(static_cast<int>(rays.size()) - begin);
      Int index = select(in_use, count_from(begin), Int(0)) * loose_ray_floats;
      waiting.push(in_use, gather3(&first.origin.x, index), gather3(&first.direction.x, index),
                   gather(&first.far, index),
                   {gather3(&first.weight.x, index), 0.0F, gather(&first.scatter, index), count_from(begin), 0});
    }
  }

  /// Takes the waiting rays wave by wave, and then those that `process` has put in the next queue, until none are left.
  template <class Process>
  HWY_INLINE void follow_waiting(const Process& process) {
    for (; waiting.size() > 0; ++wave.depth) {
      for (int first = 0; first < waiting.size(); first += tile_pixels) {
        waiting.take(first, wave);
        process();
      }
      waiting.clear();
      std::swap(waiting, next);
    }
  }

  HWY_INLINE void find_surfaces(const FlatScene& scene) {
    Intersector<Query::nearest>(scene, wave.rays, wave.coherent).trace({.stops_at_planes = true});
    pass_holes(scene);
  }

  /// Finds the surfaces of the hits, tracing on wherever a ray has met a hole.
  HWY_NOINLINE void pass_holes(const FlatScene& scene) {
    constexpr int most_layers = 256;
    SurfaceFinder(scene, wave).find();
    for (int layer = 0; layer < most_layers && scene.has_holes; ++layer) {
      bool any_hole = false;
      for (int i = 0; i < wave.rays.count; ++i) {
        any_hole = any_hole || any(wave.details[i].hole);
        go_on(wave.rays.packets[i], wave.surfaces[i], wave.details[i].hole, infinity);
      }
      if (!any_hole) return;
      Intersector<Query::nearest>(scene, wave.rays, wave.coherent).trace();
      SurfaceFinder(scene, wave).find();
    }
  }

  Wave wave;
  ShaderScratch scratch;
  RayQueue waiting;
  RayQueue next;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
