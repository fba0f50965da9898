#include "render/light_pyramid.hpp"

#include "base/parallel.hpp"
#include "render/tile_pixels.hpp"

namespace raydial::render {
namespace {

constexpr int cells_across_tile = tile_side / finest_cell;
constexpr int cell_pixels = finest_cell * finest_cell;

/// A cell's pixels have consecutive slots.
float sum_over_cell(const float* values, const float* weights) {
  constexpr float brightest = 1e30F;
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < cell_pixels; ++i) sum += values[i] * weights[i];
  return std::isnan(sum) ? 0 : std::clamp(sum, 0.0F, brightest);
}

LightCells finest_cells(const Shot& shot, const Film& film, int samples) {
  LightCells cells({shot.columns * cells_across_tile, shot.rows * cells_across_tile});
  const float each = 1 / static_cast<float>(samples);
  std::array<float, tile_pixels> all_inside;
  std::array<float, tile_pixels> opaque;
  all_inside.fill(each);
  opaque.fill(static_cast<float>(samples));
  parallel_for(film.size(), [&](std::size_t index) {
    const auto tile = static_cast<int>(index);
    const int column = tile % shot.columns;
    const int row = tile / shot.columns;
    const bool is_at_edge = column == 0 || row == 0 || column == shot.columns - 1 || row == shot.rows - 1;
    std::array<float, tile_pixels> inside;
    if (is_at_edge) {
      inside.fill(0);
      for_each_pixel(shot, shot.job(tile), [&](int /*x*/, int /*y*/, int slot) { inside[slot] = each; });
    }
    const float* weights = is_at_edge ? inside.data() : all_inside.data();
    const auto& [red, green, blue] = film[tile].channels;
    const auto& alpha = shot.tone_map.has_alpha ? film[tile].alpha : opaque;
    for (int slot = 0; slot < tile_pixels; slot += cell_pixels) {
      cells.at(column * cells_across_tile + tile_x(slot) / finest_cell,
               row * cells_across_tile + tile_y(slot) / finest_cell) = {
          sum_over_cell(&red[slot], weights + slot), sum_over_cell(&green[slot], weights + slot),
          sum_over_cell(&blue[slot], weights + slot), sum_over_cell(&alpha[slot], weights + slot)};
    }
  });
  return cells;
}

/// A cell gives three quarters to the coarser one that it lies in, and the rest to this one.
int second_nearest(int fine, int coarse_count) {
  return std::clamp(fine / 2 + (fine % 2 == 0 ? -1 : 1), 0, coarse_count - 1);
}

/// Half as high, and turned over its diagonal, so that doing it twice halves both sides.
LightCells halved_and_turned(const LightCells& fine) {
  const int count = (fine.size.height + 1) / 2;
  LightCells coarse({count, fine.size.width});
  parallel_runs(static_cast<std::size_t>(fine.size.width), [&](std::size_t first, std::size_t end) {
    for (int y = 0; y < fine.size.height; ++y) {
      const int second = second_nearest(y, count);
      for (auto x = static_cast<int>(first); x < static_cast<int>(end); ++x) {
        const glm::vec4 quarter = fine.at(x, y) * 0.25F;
        coarse.at(y / 2, x) += quarter * 3.0F;
        coarse.at(second, x) += quarter;
      }
    }
  });
  return coarse;
}

}  // namespace

LightPyramid light_pyramid(const Shot& shot, const Film& film, int samples) {
  LightPyramid levels;
  levels.push_back(finest_cells(shot, film, samples));
  while (levels.back().pixels.size() > 1) levels.push_back(halved_and_turned(halved_and_turned(levels.back())));
  return levels;
}

glm::vec4 blend_from_coarser(const LightCells& coarser, int x, int y) {
  const int other_x = second_nearest(x, coarser.size.width);
  const int other_y = second_nearest(y, coarser.size.height);
  return coarser.at(x / 2, y / 2) * (9 / 16.0F) +
         (coarser.at(other_x, y / 2) + coarser.at(x / 2, other_y)) * (3 / 16.0F) +
         coarser.at(other_x, other_y) * (1 / 16.0F);
}

}  // namespace raydial::render
