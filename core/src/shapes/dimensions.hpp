// The sizes of the shapes, for code that traces no rays. Each shape's own file gives the answers.
#pragma once

#include "scene/bounds.hpp"

namespace raydial::inline shapes {

/// All but meshes, models and groups, with the solid ones first.
std::vector<Shape> simple_shapes();

/// Stretches a shape of half-size 1 with Y up to the object's radius, height, side or size.
Mat3 shape_matrix(const Object& object, Up up);

/// Empty unless it is a simple shape that has an end.
Bounds shape_bounds(const Object& object, Up up, const Mat4& to_world);

/// That of the shape at half-size 1. Nothing unless it is a solid shape, and so fit to be an operand.
std::optional<double> unit_volume(const Object& object);

}  // namespace raydial::inline shapes
