// Where a tile's pixels lie in the picture.
#pragma once

#include "render/shot.hpp"

namespace raydial::render {

/// Calls `visit(x, y, slot)` for the pixels of a tile that lie in the region, which x and y are counted from.
void for_each_pixel(const Shot& shot, const TileJob& job, const auto& visit) {
  const int left = job.x - shot.region.x;
  const int top = job.y - shot.region.y;
  for (int y = std::max(top, 0); y < std::min(top + tile_side, shot.region.size.height); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + tile_side, shot.region.size.width); ++x) {
      visit(x, y, tile_slot(x - left, y - top));
    }
  }
}

}  // namespace raydial::render
