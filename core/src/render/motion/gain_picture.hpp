// One path-traced picture as a sketch and its gain, and the passes that make it.
#pragma once

#include <optional>

#include "render/denoise.hpp"

namespace raydial::render {

struct GainPicture {
  /// If it is stopped, it returns false and is of no use.
  bool sketch(Engine& engine, const Shot& asked, bool is_open, const Stop& stop);

  /// Starts the nodes with the samples of earlier pictures, whose maps must not be this one's.
  void recall(Engine& engine, const History& for_shown, const History& for_own);

  /// `kept`, if given, gets the nodes for later pictures.
  void smooth(Engine& engine, GainMap* kept = nullptr);

  void compose(Engine& engine, const TileSink& sink) const;

  [[nodiscard]] SketchPixel pixel(int x, int y) const {
    return tiles[y / tile_side * shot->columns + x / tile_side].at(tile_slot(x % tile_side, y % tile_side));
  }

  std::optional<Shot> shot;  ///< With the lamps and the lens that the sketch has.
  SketchStyle style;
  std::vector<TileSketch> tiles;
  GainMap shown;  ///< Samples that it only borrows.
  GainMap own;    ///< Those that it takes, and hands on.
  float usual_gain = 1;

 private:
  void size_up(GainMap& map) const;

  GainRows rows_;
  std::vector<SmoothNode> smooth_;
};

}  // namespace raydial::render
