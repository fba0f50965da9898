#include "render/denoising/pyramid.hpp"

#include <algorithm>
#include <cmath>

namespace raydial::render::denoising {

Pyramid::Pyramid(const NoisyPicture& noisy) : picture(noisy), is_noisy(noisy.film.size()) {
  levels[0] = {noisy.columns * tile_side, noisy.rows * tile_side};
  for (int i = 1; i < level_count; ++i) {
    Level& level = levels[i] = {(levels[i - 1].width + 1) / 2, (levels[i - 1].height + 1) / 2};
    level.numbers =
        std::make_unique_for_overwrite<float[]>(static_cast<std::size_t>(level.width) * level.height * plane::in_level);
  }
}

// The geometric mean, but for what is black.
void Pyramid::find_key() {
  const Level& tiles = levels[4];
  double stops = 0;
  int count = 0;
  for (int y = 0; y < tiles.height; ++y) {
    for (int x = 0; x < tiles.width; ++x) {
      const float sum =
          tiles.row(plane::light, y)[x] + tiles.row(plane::light + 1, y)[x] + tiles.row(plane::light + 2, y)[x];
      if (sum <= 0) continue;
      stops += std::log2(sum / 3);
      ++count;
    }
  }
  key = count > 0 ? static_cast<float>(std::exp2(std::max(stops / count, -40.0))) : 1;
}

Block Pyramid::noisy_part(const Block& block) const {
  constexpr int margin = tile_side;  // In pixels of the level. It holds the apron of the next larger one.
  const int side = tile_side >> block.level;
  const auto tiles = [&](int first, int count, int all) {
    return std::pair(std::max((first - margin) / side, 0), std::min((first + count + margin) / side, all));
  };
  const auto [first_column, end_column] = tiles(block.x, block.width, picture.columns);
  const auto [first_row, end_row] = tiles(block.y, block.height, picture.rows);
  int left = block.x + block.width;
  int top = block.y + block.height;
  int right = block.x;
  int bottom = block.y;
  for (int row = first_row; row < end_row; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      if (is_noisy[row * picture.columns + column] == 0) continue;
      left = std::min(left, column * side - margin);
      top = std::min(top, row * side - margin);
      right = std::max(right, (column + 1) * side + margin);
      bottom = std::max(bottom, (row + 1) * side + margin);
    }
  }
  // It must begin where a pixel of the next smaller level does.
  left = std::max(left, block.x) & ~1;
  top = std::max(top, block.y) & ~1;
  return {block.level, left, top, std::min(right, block.x + block.width) - left,
          std::min(bottom, block.y + block.height) - top};
}

std::vector<Block> blocks_of(const Pyramid& pyramid, int level) {
  const Level& whole = pyramid.levels[level];
  std::vector<Block> blocks;
  for (int y = 0; y < whole.height; y += block_side) {
    for (int x = 0; x < whole.width; x += block_side) {
      blocks.push_back({level, x, y, std::min(block_side, whole.width - x), std::min(block_side, whole.height - y)});
    }
  }
  return blocks;
}

}  // namespace raydial::render::denoising
