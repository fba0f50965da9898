// A scene made ready for tracing. It never changes, so any thread may read it.
#pragma once

#include "integrators/flat_scene.hpp"

namespace raydial {

struct PreparedScene {
  std::shared_ptr<const Scene> scene;  ///< With all its assets.
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<const Materials> materials;
  std::shared_ptr<const std::vector<Emitter>> emitters;
  std::shared_ptr<ShadowFloor> floor;
  std::shared_ptr<ShadowFloor> draft_floor;  ///< For pictures in motion, if a clip plays.
  FlatScene flat;                            ///< With the lights as they stand for the scene's own camera.

  [[nodiscard]] LitRegion region() const { return lit_region(*geometry, flat.lights); }
};

}  // namespace raydial
