// Whether triangles close up around a volume.
#pragma once

#include "scene/bounds.hpp"

namespace raydial {

struct Triangles {
  /// A mirrored mesh keeps its outside.
  void add(const Mesh& mesh, const Mat4& transform);

  std::vector<Vec3> points;
  std::vector<glm::uvec3> faces;
};

struct Shell {
  std::vector<std::array<Vec3, 2>> open_edges;  ///< Those that an odd number of faces share.
  double volume = 0;                            ///< It means nothing while there are open edges.
};

/// Points within about a millionth of the whole's size are one point. Faces that are wound against their neighbours
/// do no harm.
Shell shell_of(Triangles triangles);

}  // namespace raydial
