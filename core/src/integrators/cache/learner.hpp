// Learns the light of one picture in stages. Each stage serves a fixed range of samples, and depends only on the scene,
// the camera and the picture's size, so threads, regions and the number of samples never change a pixel.
#pragma once

#include <memory>

#include "integrators/cache/training_set.hpp"
#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

/// A tile's worth of rays, spread evenly over the picture. Each batch has others.
std::vector<LooseRay> camera_rays(const FlatCamera& camera, int batch);

class RadianceLearner {
 public:
  struct Stage {
    std::shared_ptr<const RadianceCache> cache;  ///< Null if the scene gains nothing from one.
    int end = 0;                                 ///< The first sample that it does not serve.
  };

  /// What the scene points to must outlive it.
  RadianceLearner(FlatScene scene, const FlatCamera& camera);

  /// Nothing if it was stopped, after which it can be asked again.
  std::optional<Stage> stage_for(Workers& workers, int sample, const Stop& stop);

  // The steps of a stage, for a caller that wants no stages.

  /// Sizes the grid by what the camera sees. Returns whether enough light goes from surface to surface to be worth it.
  bool start(Workers& workers);
  /// In place of that: takes the grid of an older cache, which also guides the first paths.
  void start_from(std::shared_ptr<const RadianceCache> older) { known_ = std::move(older); }
  /// A batch is a tile's worth of paths. Returns false, and adds none, if it was stopped.
  bool add_paths(Workers& workers, int batches, const Stop& stop);
  std::shared_ptr<const RadianceCache> solve(Workers& workers);
  [[nodiscard]] int batches() const { return batches_; }

 private:
  using Batches = std::vector<TrainingBatch>;

  [[nodiscard]] std::optional<Batches> trace(Workers& workers, int batches, const Stop& stop) const;
  void look_for_anchors(Tracer& tracer, std::span<TrainingVertex> batch) const;
  bool learn(Workers& workers, int paths, const Stop& stop);

  FlatScene scene_;
  FlatCamera camera_;
  int bounces_;
  std::vector<Stage> stages_;
  std::shared_ptr<const RadianceCache> known_;
  TrainingSet set_;
  int batches_ = 0;
};

}  // namespace raydial::inline integrators
