#include "integrators/shadow_floor.hpp"

#include "simd/sequence.hpp"

namespace raydial {
namespace {

/// The box of a mesh that is turned reaches lower than the mesh does, so its points are looked at.
float lowest_height(const Geometry& geometry, Float3 up) {
  float lowest = infinity;
  for (std::size_t i = 0; i < geometry.sources.size(); ++i) {
    const Primitive& primitive = geometry.flat.primitives[i];
    if (primitive.mesh == nullptr) {
      const Bounds& bounds = geometry.placements[geometry.sources[i].object].bounds;
      if (!bounds.empty()) lowest = std::min(lowest, dot(to_float3(bounds.low - geometry.origin), up));
    } else if (dot(primitive.mesh->bounds.low, up) < lowest) {
      const Float3x3& columns = primitive.mesh->columns;
      const Float3 rise{dot(columns[0], up), dot(columns[1], up), dot(columns[2], up)};
      const float base = dot(primitive.center, up) - primitive.mesh->point_radius.value_or(0) * length(rise);
      for (const Vertex& vertex : primitive.mesh->bvh->vertices)
        lowest = std::min(lowest, base + dot(vertex.point, rise));
    }
  }
  return lowest < infinity ? lowest : 0;
}

void smooth(std::vector<float>& grid, int step) {
  const std::vector<float> before = grid;
  for (int i = step; i + step < ShadowFloor::side * ShadowFloor::side; ++i) {
    grid[i] = 0.25F * (before[i - step] + 2 * before[i] + before[i + step]);
  }
}

}  // namespace

ShadowFloor::ShadowFloor(const Geometry& geometry, Up world_up)
    : center(to_float3(geometry.subject.center() - geometry.origin)),
      up(to_float3(up_axis(world_up))),
      across{1, 0, 0},
      along(cross(across, up)),
      radius(2 * static_cast<float>(geometry.subject.radius())) {
  // A little lower still, so that its shadow rays start clear of a flat underside.
  center += up * (lowest_height(geometry, up) - dot(center, up) - 1e-4F * radius);
}

void ShadowFloor::bake(Workers& workers, const FlatGeometry& geometry) {
  constexpr std::uint32_t samples = 64;
  std::call_once(baked_, [&] {
    shade.resize(static_cast<std::size_t>(side) * (side + 1) + 4);
    workers.for_each(side * side * samples / tile_pixels, {}, [&](Tracer& tracer, int batch) {
      std::array<LooseRay, tile_pixels> rays;
      std::array<Intersection, tile_pixels> found;
      const std::uint32_t first = batch * tile_pixels / samples;
      for (std::uint32_t i = 0; i < tile_pixels; ++i) {
        const std::uint32_t cell = first + i / samples;
        const auto offset = [&](std::uint32_t index) {
          return radius * (2.0F * static_cast<float>(index) / (side - 1) - 1);
        };
        const auto [height, turn] = sobol_fractions(i % samples, cell);
        // Most light comes from above, so the pdf follows the square of the cosine.
        rays[i] = {center + across * offset(cell % side) + along * offset(cell / side),
                   direction_around(up, std::cbrt(height), turn)};
      }
      tracer.intersect(geometry, Query::any, Coherence::scattered, rays, found);
      for (std::uint32_t i = 0; i < tile_pixels; ++i) shade[first + i / samples] += found[i].hit ? 1.0F / samples : 0;
    });
    smooth(shade, 1);
    smooth(shade, side);
  });
}

}  // namespace raydial
