// The vertices of all training paths so far, and the cache that follows from them.
#pragma once

#include <span>

#include "integrators/cache/radiance_cache.hpp"

namespace raydial::inline integrators {

class TrainingSet {
 public:
  /// The result depends on the order of the batches.
  void add(std::span<const TrainingVertex> batch);

  /// Fills the cache's tables with the light after so many bounces.
  void solve(int bounces, RadianceCache& cache) const;

 private:
  /// Numbers keys from 0, in the order in which they come.
  class Numbering {
   public:
    std::int32_t operator()(std::int32_t key);
    [[nodiscard]] std::span<const std::int32_t> keys() const { return keys_; }

   private:
    [[nodiscard]] std::size_t place_of(std::int32_t key) const;

    std::vector<std::int32_t> keys_;
    std::vector<std::int32_t> numbers_ = std::vector<std::int32_t>(1024, -1);
  };

  /// Sums over the vertices in a cell.
  struct Cell {
    Float3 albedo;
    Float3 direct;
    Float3 glossy_normals;
    int vertices = 0;
  };

  /// A vertex, and the cell that its path went on to.
  struct Bounce {
    std::int32_t from;
    std::int32_t to;
    std::int32_t guide_bin;  ///< Counted on through all the guides' cells. -1 if the surface is glossy.
    float found;
    Float3 weight;  ///< What `from` reflects for each unit of the light in `to`.
  };

  [[nodiscard]] std::vector<Float3> light_after(int bounces) const;
  void fill_guides(std::span<const Float3> light, Guides& guides) const;

  Numbering cell_numbers_;
  Numbering guide_numbers_;
  std::vector<Cell> cells_;
  std::vector<Bounce> bounces_;
  std::vector<Float3> first_points_;
  std::vector<Escape> escapes_;
};

}  // namespace raydial::inline integrators
