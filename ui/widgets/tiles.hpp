// Thumbnails to choose from, in a grid or in a strip. Only those in sight are drawn.
#pragma once

#include <optional>
#include <span>

#include "background/thumbnails.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

struct Tile {
  std::string label;
  std::string key;  ///< The same key must always stand for the same scene.
  /// It runs on the thumbnails' thread, so it may use only what it holds by value. The picture's size is set for it.
  std::function<Scene()> scene;
  std::string help;
  bool is_chosen = false;
  /// In place of `scene`, for one that is slow to make or depends on the picture's shape.
  Thumbnails::MakeScene load;
};

struct TileLayout {
  int columns = 4;
  float aspect = 1;  ///< A picture's width over its height.
  bool can_drag = false;
};

/// Each is the index of a tile, or -1.
struct TileEvents {
  int hovered = -1;  ///< With nothing held.
  int clicked = -1;
  int right_clicked = -1;
  int dragged = -1;
  int dropped = -1;
  /// While one is dragged or dropped over the live picture: the pixel there.
  std::optional<Vec2> over_picture;
};

/// Fills the width, and takes as many rows as it needs.
TileEvents tile_grid(const char* id, std::span<const Tile> tiles, const TileLayout& layout = {});

/// From one row of such a grid to the next.
float tile_row_height(const TileLayout& layout = {});

/// One row that scrolls sideways. `tile_at` is called only for those in sight. `shown` is scrolled to, unless it is -1.
TileEvents tile_strip(const char* id, int count, const std::function<Tile(int)>& tile_at, int shown);

float tile_strip_height();

}  // namespace raydial::ui
