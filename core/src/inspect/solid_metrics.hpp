// The bounds and the volume of unions, intersections and differences, which have no formula and are found with rays.
#pragma once

#include <functional>

#include "placement/layout.hpp"

namespace raydial {

struct SolidMetrics {
  Bounds bounds;
  double volume = 0;
};

/// Of the solids that these outermost objects stand for, each to about a thousandth. `progress` is called now and then.
SolidMetrics measure_solids(const Scene& scene, std::span<const Placement> placements, const std::set<int>& solids,
                            const std::function<void(double)>& progress);

}  // namespace raydial
