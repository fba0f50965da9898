// What Assimp misses in FBX and Collada: it is read here, or rewritten into a form that Assimp takes.
#pragma once

#include "io/model/model_builder.hpp"

namespace raydial::assimp {

/// Those whose habits Assimp passes on.
enum class Dialect { fbx, collada, studio_3ds, blender, other };

struct Findings {
  Dialect dialect = Dialect::other;
  bool has_blenders_pbr = false;                ///< It writes metal and roughness under the names of Phong values.
  std::map<std::string, Camera> lenses;         ///< By the name of their node.
  std::map<std::string, std::string> pictures;  ///< The embedded ones, by the file name that now stands for them.
};

/// Throws `Error` for a version that cannot be read.
Findings mend(std::string& bytes, ModelBuilder& builder);

}  // namespace raydial::assimp
