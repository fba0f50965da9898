#pragma once

#include <raydial/scene.hpp>

namespace raydial {

/// Gives a scene whose one object is a model its camera, views, lights and background, for the scene's up axis and
/// size.
void stage_model(Scene& scene);

}  // namespace raydial
