#pragma once

#include "scene/bounds.hpp"

namespace raydial {

/// Gives a scene whose one object is a model its camera, views, lights and background, for the scene's up axis and
/// size.
void stage_model(Scene& scene);

/// Files give their lights in physical units, so they are scaled together until the brightest shows the middle of
/// `bounds` white.
std::vector<Light> exposed(std::vector<Light> lights, const Bounds& bounds);

}  // namespace raydial
