// Supplies each sample with its radiosity, photons or radiance cache, and keeps them for as long as they hold.
#pragma once

#include "integrators/cache/learner.hpp"
#include "integrators/radiosity/radiosity.hpp"
#include "render/shot.hpp"

namespace raydial::render {

/// Whether the scene's method works from a `LightCache`, in the view that is shown.
bool uses_radiosity(const PreparedScene& prepared);
bool uses_photons(const PreparedScene& prepared);

/// The same scene in its shaded view. Other views leave terms out, which the light between surfaces must not lack.
std::shared_ptr<const PreparedScene> fully_shaded(const std::shared_ptr<const PreparedScene>& prepared);

class IndirectLight {
 public:
  /// Null for a scene that needs none. If stopped, photons are null too, and radiosity is as far as it has come.
  /// `progress` follows the solving of radiosity.
  std::shared_ptr<const LightCache> for_sample(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared,
                                               int sample, const Stop& stop = {},
                                               const std::function<void(double)>& progress = {});

  /// The regions of one picture share it.
  RadianceLearner& learner_for(const Shot& shot);

 private:
  std::optional<Shot> studied_;
  std::optional<RadianceLearner> learner_;
  std::unique_ptr<Radiosity> radiosity_;
  std::shared_ptr<const PreparedScene> first_for_;
  std::shared_ptr<const LightCache> first_;  ///< That of the first sample, which every new view starts with.
};

}  // namespace raydial::render
