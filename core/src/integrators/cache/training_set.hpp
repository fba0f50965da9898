// The vertices of all training paths so far, and the cache that follows from them.
#pragma once

#include "integrators/cache/radiance_cache.hpp"
#include "integrators/cache/shards.hpp"

namespace raydial::inline integrators {

/// The vertices of a tile's worth of paths.
struct TrainingBatch {
  TrainingBatch() = default;
  explicit TrainingBatch(std::vector<TrainingVertex> traced);

  std::vector<TrainingVertex> vertices;
  ShardOrder by_cell, by_guide;
  std::vector<Escape> escapes;
};

/// It works on the caller's threads, and its results do not depend on them.
class TrainingSet {
 public:
  /// Batches go through this and then `add`. The result depends on their order.
  void number_cells(std::span<TrainingBatch> batches);

  /// A wall may run through a cell. So the vertices that cannot see the cell's first one, its anchor, are kept apart.
  [[nodiscard]] Float3 anchor_of(const TrainingVertex& vertex) const {
    return shards_[vertex.cell % shard_count].anchors[vertex.cell / shard_count];
  }

  void add(std::span<const TrainingBatch> batches);

  /// Fills the cache's tables with the light after so many bounces.
  void solve(int bounces, RadianceCache& cache) const;

 private:
  /// Sums over the vertices on one side of a cell.
  struct Side {
    Float3 albedo;
    Float3 direct;
    Float3 glossy_normals;
    int vertices = 0;
  };

  /// Where a vertex's path went on to.
  struct Step {
    std::int32_t to;  ///< The side's place in its shard, times `shard_count`, plus the shard.
    Float3 weight;    ///< What the vertex reflects for each unit of the light there.
  };

  struct Bounce {
    std::int32_t from;
    Step step;
  };

  struct GuidingBounce {
    std::int32_t bin;  ///< Counted on through all the shard's guides.
    float found;
    Step step;
  };

  struct Shard {
    Numbering cells;
    std::vector<Float3> anchors;
    std::vector<Side> sides;  ///< Two for each cell: what its anchor sees, and the rest.
    std::vector<Bounce> bounces;
    Numbering guides;
    std::vector<int> guide_counts;
    std::vector<GuidingBounce> guiding_bounces;
  };

  /// What a white surface reflects on each side of each cell.
  struct Light {
    std::array<std::vector<Float3>, shard_count> by_shard;

    [[nodiscard]] Float3 brought_by(const Step& step) const {
      return step.weight *
             by_shard[static_cast<unsigned>(step.to) % shard_count][static_cast<unsigned>(step.to) / shard_count];
    }
  };

  static Step step_from(const TrainingVertex& vertex, const TrainingBatch& batch);
  void add_to_shard(std::size_t index, const TrainingBatch& batch);
  [[nodiscard]] Light light_after(int bounces) const;
  [[nodiscard]] CellTable<LightEntry> light_table(const Light& light) const;
  void fill_guides(const Light& light, Guides& guides) const;

  std::vector<Shard> shards_ = std::vector<Shard>(shard_count);
  std::vector<Float3> first_points_;
  std::vector<Escape> escapes_;
};

}  // namespace raydial::inline integrators
