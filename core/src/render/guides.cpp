#include "render/guides.hpp"

namespace raydial::render {

GuidedBlock::GuidedBlock(Tracer& tracer, const Shot& shot, const Film& film, int samples, const Region& tiles)
    : width(tiles.size.width * tile_side),
      height(tiles.size.height * tile_side),
      depth(static_cast<std::size_t>(width) * height),
      inside(depth),
      shot_(shot),
      tiles_(tiles) {
  light.fill(depth);
  albedo.fill(depth);
  normal.fill(depth);
  const auto guides = std::make_unique<TileGuides>();
  for_each_tile(0, [&](int tile, std::size_t first) {
    TileJob job = shot.job(tile);
    job.samples = std::min(samples, 4);
    tracer.trace_guides(job, *guides);
    const float each = 1 / static_cast<float>(samples);
    const float each_guide = 1 / static_cast<float>(job.samples);
    for (int slot = 0; slot < tile_pixels; ++slot) {
      const std::size_t i = first + static_cast<std::size_t>(tile_y(slot)) * width + tile_x(slot);
      light[3][i] = shot.flat.transparent() ? film[tile].alpha[slot] * each : 1;
      // The guides have fewer samples, and so an alpha of their own.
      const float hits = guides->albedo.alpha[slot];
      const float scale = shot.flat.transparent() && hits > 0 ? light[3][i] / hits : each_guide;
      for (int c = 0; c < 3; ++c) {
        light[c][i] = film[tile].channels[c][slot] * each;
        albedo[c][i] = guides->albedo.channels[c][slot] * scale;
        normal[c][i] = guides->normal.channels[c][slot] * each_guide;
      }
      depth[i] = guides->normal.alpha[slot] * each_guide;
      inside[i] = 1;
    }
  });
}

void GuidedBlock::deliver(int margin, const TileSink& sink) const {
  for_each_tile(margin, [&](int tile, std::size_t first) {
    TileColors colors;
    for (int slot = 0; slot < tile_pixels; ++slot) {
      const std::size_t i = first + static_cast<std::size_t>(tile_y(slot)) * width + tile_x(slot);
      colors.set(slot, {light[0][i], light[1][i], light[2][i]});
      colors.alpha[slot] = light[3][i];
    }
    sink(shot_.job(tile), colors);
  });
}

void GuidedBlock::for_each_tile(int margin, const std::function<void(int, std::size_t)>& visit) const {
  for (int y = std::max(tiles_.y + margin, 0); y < std::min(tiles_.y + tiles_.size.height - margin, shot_.rows); ++y) {
    for (int x = std::max(tiles_.x + margin, 0); x < std::min(tiles_.x + tiles_.size.width - margin, shot_.columns);
         ++x) {
      visit(y * shot_.columns + x, (static_cast<std::size_t>(y - tiles_.y) * width + (x - tiles_.x)) * tile_side);
    }
  }
}

}  // namespace raydial::render
