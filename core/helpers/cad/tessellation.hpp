// From true surfaces to triangles.
#pragma once

#include <Message_ProgressRange.hxx>
#include <TopoDS_Face.hxx>
#include <raydial/scene.hpp>

namespace raydial::io::cad {

struct Tessellation {
  Vec3 origin{0};  ///< The points are measured from it, since floats are coarse far out.
  /// Their normals are those of the surfaces. Neighbours have the same points along their edge. One that could not be
  /// tessellated has no triangles.
  std::vector<std::pair<TopoDS_Face, Mesh>> faces;
};

/// It is fine enough for curves to look smooth and, if the shape is closed, for its volume to be right to about 0.1%.
Tessellation tessellate(const TopoDS_Shape& shape, bool is_closed, const Message_ProgressRange& progress);

/// The diagonal of its box.
double size_of(const TopoDS_Shape& shape);

Mat4 matrix_of(const TopLoc_Location& location);

}  // namespace raydial::io::cad
