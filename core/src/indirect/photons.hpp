// Progressive photon mapping, after Knaus and Zwicker (2011): each sample has its own photons, spread over a smaller
// radius than the last, and the pictures are averaged.
#pragma once

#include "kernels/light_cache.hpp"
#include "render/engine.hpp"
#include "trace/prepared_scene.hpp"

namespace raydial {

/// It depends only on the scene and the sample. Null if stopped.
std::shared_ptr<const LightCache> shoot_photons(Engine& engine, const PreparedScene& prepared, int sample,
                                                const Stop& stop);

}  // namespace raydial
