// Ends paths in the radiance cache, where a blur of the light would not be seen.
#pragma once

#include "integrators/cache/cells-inl.h"
#include "integrators/queue-inl.h"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Adds the cached light of the paths that end. The others go into `unfinished` with their hits, to fill new packets.
HWY_NOINLINE void end_in_cache(const Vertices& at, const RadianceCache& cache, RayQueue& unfinished) {
  const Wave& wave = at.wave;
  for (int i = 0; i < at.packets(); ++i) {
    const Surface& surface = wave.surfaces[i];
    if (none(surface.hit)) continue;
    const Ray& ray = wave.rays.packets[i];
    Reflection reflection = at.bsdf(i).reflection();
    Float size = cell_size(cache.grid, surface.origin);
    Mask may_end = reflection.is_opaque & wave.paths[i].is(path_flag::diffused) & (ray.far > size * cache.shortest_ray);
    CellValues cell = look_up_cell(cache.light, light_key(surface, size, reflection), may_end);
    at.add(&RayRecord::cached, i, only(cell.found, reflection.albedo * cell.values));
    if (HWY_UNLIKELY(at.recorder != nullptr)) at.recorder->ending(i, cell.found, cell.values);
    unfinished.push(surface.hit & ~cell.found, ray, wave.rays.faces[i], wave.paths[i]);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
