#pragma once

#include "scene/bounds.hpp"

namespace raydial::placement {

constexpr Color studio_sky{0.82, 0.83, 0.86};
constexpr Color studio_ground{0.5, 0.505, 0.53};

/// What a model is seen with, unless the user asks for another.
constexpr double staged_fov = 35;

/// Gives a scene whose one object is a model its camera's place, views, lights and background, for the scene's up axis,
/// FOV and size.
void stage_model(Scene& scene);

/// Whether the scene is one model that the studio does not light, such as a room that is shown from inside.
bool is_out_of_studio(const Scene& scene);

/// Gives such a scene the studio's camera, lights, background and exposure.
void return_to_studio(Scene& scene);

/// What a light of a model's file is called in a scene.
inline std::string model_light_name(const std::string& light, const std::string& object) {
  return light + " of " + object;
}

/// Files give their lights in physical units, so they are scaled together until the brightest shows the middle of
/// `bounds` white.
std::vector<Light> exposed(std::vector<Light> lights, const Bounds& bounds);

}  // namespace raydial::placement
