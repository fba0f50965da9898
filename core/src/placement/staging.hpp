#pragma once

#include "scene/bounds.hpp"

namespace raydial::placement {

/// What a model is seen with, unless the user asks for another.
constexpr double staged_fov = 35;

/// Gives a scene whose one object is a model its camera's place, views, lights and background, for the scene's up axis,
/// FOV and size.
void stage_model(Scene& scene);

/// Files give their lights in physical units, so they are scaled together until the brightest shows the middle of
/// `bounds` white.
std::vector<Light> exposed(std::vector<Light> lights, const Bounds& bounds);

}  // namespace raydial::placement
