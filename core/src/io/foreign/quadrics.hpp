// Round shapes about z, as meshes with true normals. u runs around the axis, and v along the outline.
#pragma once

#include <functional>

#include "scene/transform.hpp"

namespace raydial::io::foreign {

/// A point of an outline, and the normal there: each is a distance from the axis, and a height.
struct OutlinePoint {
  Vec2 point;
  Vec2 normal;
};

/// The outline is cut into `steps`, and turned by `degrees`.
Mesh revolved(const std::function<OutlinePoint(double v)>& outline, int steps, double degrees = 360);

/// Of radius 1, from the height `low` up to `high`. A sphere that serves as the ground is cut finer near `eye`.
Mesh sphere_mesh(double low, double high, double degrees, const std::optional<Vec3>& eye);

/// Where the eye is in a unit sphere's space, if it is so near that an even mesh would show.
std::optional<Vec3> eye_near_sphere(const Mat4& to_world, const std::optional<Vec3>& eye);

/// Of radius 1, from a height of 0 to 1.
Mesh tube_mesh(double degrees);

/// From a radius of 1 in to `inner`. It faces up.
Mesh ring_mesh(double inner, double degrees);

}  // namespace raydial::io::foreign
