// A film at a quarter of its size, an eighth, and so on, for what looks at large parts of it at once.
#pragma once

#include "render/sweep.hpp"

namespace raydial::render {

/// Each cell has the sum of its pixels' light and, last, that of their alphas, which is its weight. So what a
/// transparent background or the picture's edge leaves out counts for nothing.
using LightCells = Raster<glm::vec4>;

/// From the finest level to one of a single cell. All have the same sum.
using LightPyramid = std::vector<LightCells>;

/// The side of the finest cells, in pixels. They lie on the grid of the shot's tiles.
constexpr int finest_cell = 4;

LightPyramid light_pyramid(const Shot& shot, const Film& film, int samples);

/// A cell's light, for each of its weight.
inline glm::vec4 mean_light(const glm::vec4& cell) { return cell.w > 0 ? cell / cell.w : glm::vec4(0); }

/// Blends the four cells around one of the next finer level. Each has the share that it was given of that one, so
/// blending the means keeps the sum of the light.
glm::vec4 blend_from_coarser(const LightCells& coarser, int x, int y);

}  // namespace raydial::render
