// Turns a scene into what the kernels trace: checked, with its files read, its BVHs built and its method chosen.
#pragma once

#include "integrators/prepared_scene.hpp"
#include "render/engine.hpp"

namespace raydial::render {

/// Shares all that it can with `previous`. Throws `Error` if the scene is not valid.
std::shared_ptr<const PreparedScene> prepare(std::shared_ptr<const Scene> scene, const PreparedScene* previous);

/// `prepare`, on the engine's threads.
std::shared_ptr<const PreparedScene> prepare_on(Engine& engine, Scene scene, const PreparedScene* previous = nullptr);

}  // namespace raydial::render
