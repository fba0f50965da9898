// FBX's own Phong materials, and the PBR ones that Maya, 3ds Max and Blender write into it.
#pragma once

#include "fbx_document.hpp"
#include "source.hpp"

namespace raydial::io::assimp {

/// Files that began life before FBX 7 hang a texture on the node, and not on its material. Null if it has none.
const FbxObject* texture_on_node(const FbxObject& model, ModelBuilder& builder);

/// `model` is the object that the surface's node was made from.
Material convert_fbx_material(const Source& source, const Source::Surface& surface, const FbxObject& model,
                              bool is_from_blender);

}  // namespace raydial::io::assimp
