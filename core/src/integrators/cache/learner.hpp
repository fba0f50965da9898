// Learns the light of one picture in stages. Each stage serves a fixed range of samples, and depends only on the scene,
// the camera and the picture's size, so threads, regions and the number of samples never change a pixel.
#pragma once

#include <memory>

#include "integrators/cache/training_set.hpp"
#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

class RadianceLearner {
 public:
  struct Stage {
    std::shared_ptr<const RadianceCache> cache;  ///< Null if the scene gains nothing from one.
    int end = 0;                                 ///< The first sample that it does not serve.
  };

  /// What the scene points to must outlive it.
  RadianceLearner(FlatScene scene, const FlatCamera& camera);

  /// Samples must be asked for in order. Nothing if it was stopped, after which it can be asked again.
  std::optional<Stage> stage_for(Workers& workers, int sample, const Stop& stop);

 private:
  using Batches = std::vector<std::vector<TrainingVertex>>;

  [[nodiscard]] std::vector<LooseRay> camera_rays(int batch) const;
  [[nodiscard]] std::optional<Batches> trace(Workers& workers, int batches, const Stop& stop) const;
  bool start(Workers& workers);
  bool learn(Workers& workers, int paths, const Stop& stop);

  FlatScene scene_;
  FlatCamera camera_;
  int bounces_;
  Stage stage_;
  std::shared_ptr<const RadianceCache> known_;
  TrainingSet set_;
  int batches_ = 0;
};

}  // namespace raydial::inline integrators
