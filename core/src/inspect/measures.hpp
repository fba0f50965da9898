// Small pictures of a scene that answer a question about it.
#pragma once

#include "render/shot.hpp"

namespace raydial {

/// For each pixel, the index of the object at its centre, or -1.
Raster<int> object_map(Engine& engine, const Shot& shot, int part = -1);

/// The exposure, in stops, at which the view is neither dim nor washed out.
double fitting_exposure(Engine& engine, const Shot& thumbnail, const LightCache* cache);

}  // namespace raydial
