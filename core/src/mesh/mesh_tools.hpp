// Making meshes out of what model files hold.
#pragma once

#include <span>

#include "scene/bounds.hpp"

namespace raydial::mesh {

glm::vec3 unit_or_zero(const Vec3& vector);

/// The index of the largest component; of equal ones, the first.
inline int longest_axis(const Vec3& size) { return size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2; }

/// Zero if the face has no area.
glm::vec3 face_normal(const Mesh& mesh, const glm::uvec3& face);

/// Appends a copy of a point with all its attributes, and returns its index.
unsigned copy_point(Mesh& mesh, unsigned index);

/// Adds the triangles of a polygon, concave or not, whose corners are among the mesh's points.
void add_polygon(Mesh& mesh, std::span<const unsigned> corners);

/// Gives a mesh normals that are smooth across gentle edges and break at sharp ones, unless it has usable ones.
void ensure_normals(Mesh& mesh);

/// The same for a mesh whose points were copied at the seams of its colours or coordinates, which must not show as
/// edges. `originals` is empty, or has for each point the index of the first in its place.
void ensure_normals(Mesh& mesh, std::span<const unsigned> originals);

/// For each point, the index of the first that has its position.
std::vector<unsigned> first_points_in_place(const Mesh& mesh);

/// Gives a mesh tangents that follow one of its sets of coordinates. Points on a mirror seam are split.
void make_tangents(Mesh& mesh, int uv_set);

/// A mesh of just these faces, and of the points that they use.
Mesh part_of(const Mesh& mesh, std::span<const glm::uvec3> faces);

/// Scanners write NaN where they saw nothing. Such points go, unless a face uses them.
void drop_unmeasured_points(Mesh& mesh);

/// The typical distance from a point of a cloud to its neighbours: on a square grid, the side of a square. It is above
/// 0.
double point_spacing(const Mesh& mesh);

/// What to take off the points in these bounds so that floats keep their detail: zero, unless they lie far out.
Vec3 float_origin(const Bounds& bounds);

}  // namespace raydial::mesh
