// What training paths have learned of the light in a scene, by cells of a hashed grid in world space.
#pragma once

#include <cstdint>
#include <vector>

#include "integrators/cache/openings.hpp"

namespace raydial::inline integrators {

/// Cells have one size within `near` of the eye, and double it each time that the distance does.
struct CacheGrid {
  static constexpr float cells_in_near = 16;
  static constexpr float cells_in_guide = 2;  ///< Along an edge. Directions need many more paths than a mean does.

  Float3 eye;
  float near = 1;
};

/// Open addressing, with so few probes that a lookup is two loads. A key that finds no room is left out.
template <class Entry>
struct CellTable {
  static constexpr int probes = 2;

  /// One less than a power of two. A key starts at `key & mask`, and the entries run on for the last one's probes.
  std::int32_t mask = 0;
  std::vector<Entry> entries = std::vector<Entry>(probes);
};

struct LightEntry {
  std::int32_t key = 0;  ///< 0 is no cell's.
  Float3 light;          ///< What a white surface in the cell reflects.
};

struct GuideEntry {
  std::int32_t key = 0;
  std::int32_t first = 0;  ///< Its place in `Guides::draws` and `Guides::pdfs`.
  float share = 0;         ///< Of the diffuse bounces that follow the guide.
  float unused = 0;
};

/// For each cell, a histogram of the directions that light comes from. Its bins have equal solid angles: a row is a
/// band of equal steps in y, and a column a range of angles about the y axis.
struct Guides {
  static constexpr int side = 16;
  static constexpr int bins = side * side;

  CellTable<GuideEntry> cells;
  std::vector<std::int32_t> draws;  ///< `bins` for each cell: a bin, as often as it is to be drawn.
  std::vector<float> pdfs;          ///< The same number: by bin, for each unit of solid angle.
};

struct RadianceCache {
  CacheGrid grid;
  CellTable<LightEntry> light;
  Guides guides;
  Openings openings;
  /// In cells. A shorter ray is in a corner, where the light changes within a cell, and so does not end its path.
  float shortest_ray = 1;
  bool ends_paths = true;  ///< Otherwise it only guides them, which has no bias.
};

/// Where a training path met an opaque surface.
struct TrainingVertex {
  std::int32_t cell = 0;  ///< Its key, until the training set has numbered it.
  std::int32_t guide_cell = 0;
  std::int32_t next = -1;  ///< The path's next one, among those of its batch.
  std::int32_t bin = -1;   ///< The direction in which the path went on.
  Float3 albedo;
  Float3 sampled;     ///< The light that it reflects of its shadow rays.
  Float3 found;       ///< And of what the path found before its next vertex, with that one's glow.
  Float3 throughput;  ///< From here to the next vertex.
  Float3 point;
  Float3 normal;
  Float3 direction;
  bool is_rough = false;
  bool escapes = false;
  bool is_last = false;    ///< The path was cut off here, so it tells nothing of this cell.
  bool is_hidden = false;  ///< From its cell's anchor.
};

}  // namespace raydial::inline integrators
