// Where the section plane meets the faces of meshes, boxes, squares and triangles.
#pragma once

#include <raydial/inspect.hpp>

#include "scene/transform.hpp"

namespace raydial::inspect {

struct PlacedMesh {
  std::shared_ptr<const Mesh> mesh;
  Mat4 to_world{1};
};

/// The faces of an object, or of a part if it is a model, at the scene's time. A curved shape has none.
PlacedMesh placed_mesh(const Scene& scene, const Object& object, int part, const Mat4& to_world);

/// A segment for each face that the plane goes through.
std::vector<Segment> cut_outline(const PlacedMesh& placed, const Section& section);

}  // namespace raydial::inspect
