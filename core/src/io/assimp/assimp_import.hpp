// Calls Assimp.
#pragma once

#include <assimp/Importer.hpp>

#include "io/model/model_builder.hpp"

namespace raydial::assimp {

/// Only for a child process. The bytes stand in for the builder's file. The scene belongs to the importer.
/// Throws `Error`.
const aiScene& import_scene(Assimp::Importer& importer, std::string bytes, ModelBuilder& builder);

}  // namespace raydial::assimp
