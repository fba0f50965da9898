// The edges of the meshes that the camera's rays hit, as lines one pixel wide.
#pragma once

#include "integrators/surfaces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Leaves the lines' colour in `lines`, with the share of each pixel that they cover as its alpha.
HWY_NOINLINE void find_wires(const FlatGeometry& geometry, const Wave& wave, TileColors& lines) {
  for (int i = 0; i < wave.rays.count; ++i) {
    const Ray& ray = wave.rays.packets[i];
    Mask hit = wave.surfaces[i].hit;
    if (geometry.section) hit = hit & ~hits_cut_face(*geometry.section, ray);
    Float coverage = 0.0F;
    for_each_distinct(ray.primitive, hit, [&](std::int32_t index, Mask active) HWY_ATTR {
      const Primitive& primitive = geometry.primitives[index];
      if (primitive.mesh == nullptr || primitive.mesh->point_radius) return;
      const MeshSurface mesh(primitive, ray, wave.rays.faces[i], active);
      TexCoords weights = mesh.barycentric_coords();
      auto [along, across] = footprint_of(weights, pixel_span(ray.direction, mesh.outward(), wave.pixel_width(i)));
      // A corner's weight is 0 on the opposite edge, and the footprint says how fast it grows from there.
      const auto pixels_from_edge = [](Float weight, Float step1, Float step2) HWY_ATTR {
        return weight / sqrt(squared_length({step1, step2, 0.0F}));
      };
      Float nearest =
          min(min(pixels_from_edge(weights.u, along.x, across.x), pixels_from_edge(weights.v, along.y, across.y)),
              pixels_from_edge(1.0F - weights.u - weights.v, along.x + along.y, across.x + across.y));
      coverage = select(active, clamp(1.0F - nearest, 0.0F, 1.0F), coverage);
    });
    store_colors(grey(select(largest(wave.surfaces[i].base) > 0.1F, 0.0F, 0.4F)), lines, i);
    store_alpha(coverage, lines, i);
  }
}

HWY_NOINLINE void draw_wires(const TileColors& lines, TileColors& tile) {
  for (int i = 0; i < max_packets; ++i) {
    store_colors(mix(load_colors(tile, i), load_colors(lines, i), load_alpha(lines, i)), tile, i);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
