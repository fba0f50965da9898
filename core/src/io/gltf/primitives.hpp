// One of glTF's primitives as a mesh, morphed and skinned into the pose that the file stores.
#pragma once

#include "animation/rig.hpp"
#include "io/gltf/document.hpp"

namespace raydial::io::gltf {

enum class Topology { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Topology topology_of(const Json& primitive);

/// What the materials of a primitive ask of its mesh.
struct MeshNeeds {
  std::optional<std::size_t> second_uv_set;  ///< The file's set that becomes `Mesh::second_uvs`.
  std::optional<int> tangents_along;         ///< One of the mesh's two sets.
};

struct StoredPose {
  std::vector<double> morph_weights;
  std::vector<Mat4> joints;  ///< From the mesh's space to the world's. Empty: it has no skin.
};

/// The primitive has positions, and is not made of lines. `flexible`, unless it is null, gets what other poses need.
Mesh read_primitive(Document& document, const Json& primitive, const MeshNeeds& needs, const StoredPose& pose,
                    animation::Rig::Flexible* flexible);

}  // namespace raydial::io::gltf
