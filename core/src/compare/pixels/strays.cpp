#include "compare/pixels/strays.hpp"

#include <glm/glm.hpp>

namespace raydial::compare {
namespace {

/// Red, green, blue and luma.
glm::ivec4 with_luma(Pixel pixel) {
  constexpr int red = 77, green = 150, blue = 29;  // JPEG's weights.
  return {pixel.r, pixel.g, pixel.b, (red * pixel.r + green * pixel.g + blue * pixel.b) / (red + green + blue)};
}

struct LevelBounds {
  LevelBounds() = default;
  explicit LevelBounds(Pixel pixel) : low(with_luma(pixel)), high(low) {}

  void add(const LevelBounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  glm::ivec4 low{255}, high{0};
};

template <class Cell>
LevelBounds bounds_around(const Raster<Cell>& raster, int x, int y) {
  LevelBounds bounds;
  for (int j = std::max(y - 1, 0); j <= std::min(y + 1, raster.size.height - 1); ++j) {
    for (int i = std::max(x - 1, 0); i <= std::min(x + 1, raster.size.width - 1); ++i) {
      bounds.add(LevelBounds(raster.at(i, j)));
    }
  }
  return bounds;
}

struct StrayRoom {
  int cell;                       ///< In pixels: how far contrast reaches at the least.
  int levels;                     ///< Where there is no contrast.
  int luma_percent, hue_percent;  ///< Of the contrast.
};

constexpr StrayRoom lossless_room{2, 6, 15, 20}, lossy_room{6, 8, 12, 40};

}  // namespace

Raster<std::uint8_t> find_strays(Engine& engine, const Image& ours, const Image& theirs, bool lossy) {
  const StrayRoom room = lossy ? lossy_room : lossless_room;
  Raster<LevelBounds> cells({ours.size.width / room.cell + 1, ours.size.height / room.cell + 1});
  for (int y = 0; y < ours.size.height; ++y) {
    for (int x = 0; x < ours.size.width; ++x) cells.at(x / room.cell, y / room.cell).add(LevelBounds(ours.at(x, y)));
  }
  Raster<std::uint8_t> strays(ours.size);
  const int margin = frame_margin(ours.size);
  engine.for_each(ours.size.height, {}, [&](Tracer& /*tracer*/, int y) {
    if (y < margin || y >= ours.size.height - margin) return;
    for (int x = margin; x < ours.size.width - margin; ++x) {
      if (level_difference(ours.at(x, y), theirs.at(x, y)) <= room.levels) continue;
      const glm::ivec4 seen = with_luma(theirs.at(x, y));
      const LevelBounds near = bounds_around(ours, x, y);
      const LevelBounds wide = bounds_around(cells, x / room.cell, y / room.cell);
      const glm::ivec4 beyond = glm::max(near.low - seen, seen - near.high) - room.levels;
      const glm::ivec4 contrast = wide.high - wide.low;
      const auto largest_channel = [](glm::ivec4 levels) { return std::max({levels.r, levels.g, levels.b}); };
      const bool is_stray = 100 * beyond.w > room.luma_percent * contrast.w ||
                            100 * largest_channel(beyond) > room.hue_percent * largest_channel(contrast);
      strays.at(x, y) = is_stray ? 1 : 0;
    }
  });
  return strays;
}

std::optional<Pixel> only_color(const Image& picture) {
  constexpr int title_bar_percent = 12, frame_percent = 3;
  const auto [width, height] = picture.size;
  const Pixel middle = picture.at(width / 2, height / 2);
  for (int y = height * title_bar_percent / 100; y < height - height * frame_percent / 100; ++y) {
    for (int x = width * frame_percent / 100; x < width - width * frame_percent / 100; ++x) {
      if (level_difference(picture.at(x, y), middle) > level_tolerance) return std::nullopt;
    }
  }
  return middle;
}

}  // namespace raydial::compare
