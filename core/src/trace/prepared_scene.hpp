// A scene made ready for tracing. It never changes, so any thread may read it.
#pragma once

#include "trace/geometry.hpp"

namespace raydial {

struct PreparedScene {
  std::shared_ptr<const Scene> scene;  ///< With all its assets.
  std::shared_ptr<const Geometry> geometry;
  FlatScene flat;
  std::vector<int> light_sources;  ///< For each of `flat.lights`, its index in the scene.

  [[nodiscard]] const Material& material(int primitive) const;

  /// Fills in the looks, lights and background from `scene` and `geometry`.
  void flatten();
};

}  // namespace raydial
