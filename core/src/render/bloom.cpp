#include "render/bloom.hpp"

#include "base/parallel.hpp"

namespace raydial::render {
namespace {

// The sides of the cells that are blended, as powers of two of the picture's shorter side.
constexpr float narrowest_glow = -7;
constexpr float widest_glow = -2;

/// The share of the glow that levels up to this one hold.
float glow_up_to(int level, Size picture) {
  if (level < 0) return 0;
  const float octave =
      std::log2(finest_cell / static_cast<float>(std::min(picture.width, picture.height))) + static_cast<float>(level);
  return std::clamp((octave + 0.5F - narrowest_glow) / (widest_glow - narrowest_glow), 0.0F, 1.0F);
}

/// A pixel lies between the middles of two cells. They count from the one before its tile's first.
constexpr int cell_before(int pixel) { return (pixel + finest_cell / 2) / finest_cell; }
constexpr float past_cell(int pixel) {
  return (static_cast<float>((pixel + finest_cell / 2) % finest_cell) + 0.5F) / finest_cell;
}

}  // namespace

Glow::Glow(LightPyramid pyramid, const Shot& shot, int samples)
    : share_(shot.tone_map.bloom), samples_(static_cast<float>(samples)), has_alpha_(shot.tone_map.has_alpha) {
  const int coarsest = static_cast<int>(pyramid.size()) - 1;
  for (int level = coarsest; level >= 0; --level) {
    const float own = glow_up_to(level, shot.region.size) - glow_up_to(level - 1, shot.region.size);
    LightCells& cells = pyramid[level];
    parallel_for(static_cast<std::size_t>(cells.size.height), [&](std::size_t row) {
      const auto y = static_cast<int>(row);
      for (int x = 0; x < cells.size.width; ++x) {
        glm::vec4& cell = cells.at(x, y);
        cell = mean_light(cell) * own;
        if (level < coarsest) cell += blend_from_coarser(pyramid[level + 1], x, y);
      }
    });
  }
  blurred_ = std::move(pyramid.front());
}

void Glow::mix(int column, int row, const TileColors& sum, TileColors& mixed) const {
  constexpr int across = tile_side / finest_cell;
  constexpr int reached = across + 2;
  // The cells around the tile, blended along their rows. The last plane is the share of them that had any weight.
  std::array<std::array<std::array<float, tile_side>, reached>, 4> rows;
  for (int j = 0; j < reached; ++j) {
    const int y = std::clamp(row * across + j - 1, 0, blurred_.size.height - 1);
    std::array<glm::vec4, reached> cells;
    for (int i = 0; i < reached; ++i) {
      cells[i] = blurred_.at(std::clamp(column * across + i - 1, 0, blurred_.size.width - 1), y);
    }
    for (int x = 0; x < tile_side; ++x) {
      const glm::vec4 light = glm::mix(cells[cell_before(x)], cells[cell_before(x) + 1], past_cell(x));
      for (int c = 0; c < 4; ++c) rows[c][j][x] = light[c];
    }
  }
  if (has_alpha_) {
    mixed.alpha = sum.alpha;
  } else {
    mixed.alpha.fill(samples_);
  }
  const float share = share_;
  for (int slot = 0; slot < tile_pixels; slot += finest_cell) {
    const int x = tile_x(slot);
    const int above = cell_before(tile_y(slot));
    const float down = past_cell(tile_y(slot));
    const float* alpha = &mixed.alpha[slot];
    const float* upper_weight = &rows[3][above][x];
    const float* lower_weight = &rows[3][above + 1][x];
    float gain[finest_cell];
#pragma omp simd
    for (int i = 0; i < finest_cell; ++i) {
      gain[i] = share * alpha[i] / (upper_weight[i] + down * (lower_weight[i] - upper_weight[i]) + 1e-20F);
    }
    for (int c = 0; c < 3; ++c) {
      const float* upper = &rows[c][above][x];
      const float* lower = &rows[c][above + 1][x];
      const float* own = &sum.channels[c][slot];
      float* out = &mixed.channels[c][slot];
#pragma omp simd
      for (int i = 0; i < finest_cell; ++i) {
        out[i] = own[i] * (1 - share) + gain[i] * (upper[i] + down * (lower[i] - upper[i]));
      }
    }
  }
}

}  // namespace raydial::render
