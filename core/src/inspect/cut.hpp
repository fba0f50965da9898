// Where the section plane meets the faces of meshes, boxes, squares and triangles.
#pragma once

#include "scene/transform.hpp"

namespace raydial {

struct PlacedMesh {
  std::shared_ptr<const Mesh> mesh;
  Mat4 to_world{1};
};

/// The faces of an object, or of a part if it is a model, at the scene's time. A curved shape has none.
PlacedMesh placed_mesh(const Scene& scene, const Object& object, int part, const Mat4& to_world);

/// Above 0 where the point is cut away.
inline double height_above(const Section& section, const Vec3& point) {
  return glm::dot(point - section.point, section.normal);
}

/// A segment for each face that the plane goes through.
std::vector<std::array<Vec3, 2>> cut_outline(const PlacedMesh& placed, const Section& section);

/// The same for all that is shown.
std::vector<std::array<Vec3, 2>> cut_outline(const Scene& scene);

}  // namespace raydial
