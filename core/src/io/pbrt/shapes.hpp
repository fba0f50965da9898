// pbrt's shapes.
#pragma once

#include "io/pbrt/description.hpp"

namespace raydial::io::pbrt {

/// How to make a shape's mesh, and where that stands in the shape's own space.
struct MeshPlan {
  std::string key;  ///< As for `MeshStore::get`.
  std::function<Mesh()> make;
  Mat4 transform{1};
  std::string name;
};

/// It has asked for all the parameters that it needs, which must outlive it. Nothing for a shape that cannot be drawn.
std::optional<MeshPlan> plan_mesh(const Entity& shape, Assembly& assembly, const std::optional<Vec3>& eye);

}  // namespace raydial::io::pbrt
