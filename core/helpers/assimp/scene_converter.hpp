#pragma once

#include "source.hpp"

namespace raydial::io::assimp {

/// Adds the parts, materials, cameras, lights and clips of a scene to the source's builder.
void convert_scene(const aiScene& scene, const Source& source);

}  // namespace raydial::io::assimp
