// One picture to be drawn: a prepared scene, a camera, and the tiles that cover the wanted part.
#pragma once

#include "render/prepare.hpp"

namespace raydial {

struct Framing {
  Camera camera;
  Size size;  ///< Of the whole picture.
  std::optional<Region> region;
  std::optional<Size> stands_for;  ///< A preview shows exactly what a picture of this size does.
  bool true_depth = false;         ///< The depth view gives distances, not shades.
};

Curve curve_of(Transfer transfer);

struct Shot {
  /// Throws `UsageError` for a region that is not inside the picture.
  Shot(Engine& engine, std::shared_ptr<const PreparedScene> scene, const Framing& framing);

  /// Tiles lie on the whole picture's grid, so that a region has the very same pixels.
  [[nodiscard]] int tile_count() const { return columns * rows; }
  [[nodiscard]] TileJob job(int tile) const;

  std::shared_ptr<const PreparedScene> prepared;
  const FlatScene* flat;
  FlatCamera camera;
  Region region;
  DepthRange depth;
  Development development;  ///< Of one sample.
  int columns = 0;
  int rows = 0;
};

}  // namespace raydial
