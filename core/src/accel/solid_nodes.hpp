// Turns a scene's unions, intersections and differences into the trees that the kernels read.
#pragma once

#include <deque>

#include "placement/solids.hpp"
#include "shapes/solid_node.hpp"

namespace raydial::inline accel {

/// One for each term, with floats measured from `origin`. A leaf's box is empty if nothing of it can show.
std::deque<SolidNode> build_solid_nodes(const Scene& scene, std::span<const placement::Placement> placements,
                                        const Vec3& origin, const Bounds& subject);

}  // namespace raydial::inline accel
