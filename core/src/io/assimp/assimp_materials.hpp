#pragma once

#include "io/assimp/mending.hpp"

struct aiMaterial;
struct aiScene;

namespace raydial::assimp {

/// `radius` is that of the mesh, which gives bumps their height.
Material convert_material(const aiMaterial& from, const aiScene& scene, const Findings& findings, double radius,
                          ModelBuilder& builder);

}  // namespace raydial::assimp
