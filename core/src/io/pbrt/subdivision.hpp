// Loop's subdivision surfaces.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::io::pbrt {

/// Cuts each triangle into four so many times, and moves the points to the limit surface. It keeps only points and
/// faces.
Mesh subdivided(Mesh mesh, int levels);

}  // namespace raydial::io::pbrt
