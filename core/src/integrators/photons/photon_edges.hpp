// A photon near the edge of a face would spill its light over it, and leave every corner of a room dark. Its mirror
// images in the edges fold that light back.
#pragma once

#include "integrators/flat_scene.hpp"
#include "integrators/light_cache.hpp"

namespace raydial::inline integrators {

/// Appends the photon, and its images in the edges of its square or box, or in the planes that cross its plane.
void add_with_images(const FlatGeometry& geometry, Splat photon, std::vector<Splat>& splats);

}  // namespace raydial::inline integrators
