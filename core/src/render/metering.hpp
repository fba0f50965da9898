// Automatic exposure.
#pragma once

#include "render/light_pyramid.hpp"

namespace raydial::render {

/// The factor that makes the typical part of a picture a middle grey, or a light one if little is brighter than that
/// part, as with a subject before a pale wall. Lamps and windows may burn out. 1 for a black picture.
float metered_gain(const LightPyramid& pyramid);

}  // namespace raydial::render
