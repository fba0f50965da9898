// Whether triangles close up around a volume.
#pragma once

#include "scene/bounds.hpp"

namespace raydial::mesh {

struct Triangles {
  /// A mirrored mesh keeps its outside.
  void add(const Mesh& mesh, const Mat4& transform);

  std::vector<Vec3> points;
  std::vector<glm::uvec3> faces;
};

/// One closed surface.
struct Shell {
  std::vector<glm::uvec3> faces;  ///< Wound outwards.
  Bounds bounds;
  double volume = 0;
  bool is_inside_out = false;  ///< Most of its faces were wound inwards, as those of a cavity are.
};

struct Shells {
  std::vector<std::array<Vec3, 2>> open_edges;  ///< Those that an odd number of faces share.
  std::vector<Shell> closed;                    ///< Empty while there are open edges.
  std::vector<Vec3> points;
};

/// Points within about a millionth of the whole's size are one point. Faces that are repeated, or wound against their
/// neighbours, do no harm.
Shells shells_of(Triangles triangles);

}  // namespace raydial::mesh
