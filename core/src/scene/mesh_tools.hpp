// Making meshes out of what model files hold.
#pragma once

#include <span>

#include "scene/bounds.hpp"

namespace raydial {

/// Appends a copy of a point with all its attributes, and returns its index.
unsigned copy_point(Mesh& mesh, unsigned index);

/// Adds the triangles of a polygon, concave or not, whose corners are among the mesh's points.
void add_polygon(Mesh& mesh, std::span<const unsigned> corners);

/// Gives a mesh normals that are smooth across gentle edges and break at sharp ones, unless it has usable ones.
void ensure_normals(Mesh& mesh);

/// What to take off the points in these bounds so that floats keep their detail: zero, unless they lie far out.
Vec3 float_origin(const Bounds& bounds);

}  // namespace raydial
