// Records the kernels tracing one pixel or one ray.
#pragma once

#include "inspect/explanation.hpp"
#include "render/shot.hpp"

namespace raydial {

/// A view that shows no light, such as the normals, is explained as the shaded one.
std::shared_ptr<const PreparedScene> explained_view(const std::shared_ptr<const PreparedScene>& prepared);

/// Throws `UsageError` for a pixel outside the picture.
Explanation explain(Engine& engine, std::shared_ptr<const PreparedScene> prepared, const Framing& framing,
                    glm::ivec2 pixel, const LightCache* cache);

/// The first thing along a ray.
std::optional<Pick> pick(Engine& engine, const PreparedScene& prepared, const Ray& ray);

}  // namespace raydial
