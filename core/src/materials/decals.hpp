// Which surfaces show first, where several lie in one place.
#pragma once

#include "materials/materials.hpp"

namespace raydial::inline materials {

DecalLayers find_decals(const Geometry& geometry, const Materials& materials);

}  // namespace raydial::inline materials
