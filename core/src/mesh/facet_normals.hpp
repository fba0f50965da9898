// Normals for a mesh that has none, such as a CAD program's STL, under which its curves hide their facets.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::mesh {

/// Faces whose normals are within 26 degrees are facets of one curve. Others meet in an edge.
constexpr float facet_cosine = 0.9F;

/// Three for each face, in the order of its corners. Points in one place count as one.
std::vector<glm::vec3> facet_normals(const Mesh& mesh);

}  // namespace raydial::mesh
