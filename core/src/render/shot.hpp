// One picture to be drawn: a prepared scene, a camera, and the tiles that cover the wanted part.
#pragma once

#include "render/prepare.hpp"

namespace raydial::render {

struct Framing {
  Camera camera;
  Size size;  ///< Of the whole picture.
  std::optional<Region> region;
  std::optional<Size> stands_for;  ///< A preview shows exactly what a picture of this size does.
  bool true_depth = false;         ///< The depth view gives distances, not shades.
  bool in_motion = false;          ///< The floor's shadow may be a draft.
};

/// For a picture of `size` that shows just what one of `stands_for` does.
FlatCamera flat_camera(const PreparedScene& prepared, const Camera& camera, Size size, Size stands_for);

struct Shot {
  /// Throws `UsageError` for a region that is not inside the picture.
  Shot(Engine& engine, std::shared_ptr<const PreparedScene> scene, const Framing& framing);

  /// Tiles lie on the whole picture's grid, so that a region has the very same pixels.
  [[nodiscard]] int tile_count() const { return columns * rows; }
  [[nodiscard]] TileJob job(int tile) const;
  [[nodiscard]] int tile_of(const TileJob& job) const {
    return (job.y / tile_side - region.y / tile_side) * columns + job.x / tile_side - region.x / tile_side;
  }

  std::shared_ptr<const PreparedScene> prepared;
  FlatScene flat;  ///< With the lights as they stand for this camera.
  FlatCamera camera;
  Region region;
  std::optional<DepthRange> depth;
  ToneMap tone_map;
  int columns = 0;
  int rows = 0;
};

}  // namespace raydial::render
