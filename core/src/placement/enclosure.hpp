// Whether a point is indoors. The caller lends the rays.
#pragma once

#include <functional>

#include "scene/camera.hpp"

namespace raydial::placement {

/// How far a ray goes until it meets something, or infinity.
using Probe = std::function<double(const Ray&)>;

/// Whether there is a floor below the point, a ceiling above it, and walls on most sides.
bool is_enclosed(const Probe& probe, const Vec3& point, Up up);

/// One of `count` directions that are spread evenly about the second of the axes.
Vec3 level_direction(const Mat3& axes, int index, int count);

}  // namespace raydial::placement
