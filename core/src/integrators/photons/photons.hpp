// Progressive photon mapping, after Knaus and Zwicker (2011): each sample has its own photons, spread over a smaller
// radius than the last, and the pictures are averaged.
#pragma once

#include "integrators/light_cache.hpp"
#include "integrators/prepared_scene.hpp"
#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

/// It depends only on the scene and the sample. Null if stopped.
std::shared_ptr<const LightCache> shoot_photons(Workers& workers, const PreparedScene& prepared, int sample,
                                                const Stop& stop);

}  // namespace raydial::inline integrators
