#include "integrators/photons/photon_edges.hpp"

namespace raydial::inline integrators {
namespace {

constexpr std::size_t most_planes = 16;
constexpr std::size_t most_images = 8;

}  // namespace

void add_with_images(const FlatGeometry& geometry, Splat photon, std::vector<Splat>& splats) {
  const Primitive& own = geometry.primitives[photon.confined_to];
  const bool has_edges = own.traits.straight_edges;
  const bool has_walls = own.traits.endless && geometry.planes.size() <= most_planes;
  // Images must not shine on a neighbour, which has its own; other photons may.
  const std::int32_t primitive = photon.confined_to;
  if (!has_edges && !has_walls) photon.confined_to = no_primitive;
  const std::size_t first = splats.size();
  splats.push_back(photon);

  // The edge is where dot(gradient, point - origin) is `level`.
  const auto fold_at = [&](Float3 gradient, Float3 origin, float level) {
    const Float3 across = gradient - photon.normal * dot(gradient, photon.normal);
    const float squared = dot(across, across);
    if (squared < 0.01F * dot(gradient, gradient)) return;
    for (std::size_t i = first, end = splats.size(); i < end && splats.size() - first < most_images; ++i) {
      Splat image = splats[i];
      const float gap = level - dot(gradient, image.center - origin);
      if (gap * gap * photon.inverse_radius_squared >= squared) continue;
      image.center += across * (2 * gap / squared);
      splats.push_back(image);
    }
  };
  for (int side = 0; side < 6 && has_edges; ++side) fold_at(own.rows[side / 2], own.center, side % 2 == 0 ? -1 : 1);
  for (const std::int32_t wall : std::span(geometry.planes).first(has_walls ? geometry.planes.size() : 0)) {
    if (wall != primitive) fold_at(geometry.primitives[wall].rows[1], geometry.primitives[wall].center, 0);
  }
}

}  // namespace raydial::inline integrators
