// An unseen floor under the lowest point of a scene, which shows only the shadows on it.
#pragma once

#include <mutex>

#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

struct ShadowFloor {
  static constexpr int side = 6 * tile_side;

  /// A draft's shadow is softer and takes a thirty-sixth of the rays, so that each frame of a clip can have its own.
  enum class Quality { full, draft };

  /// While a clip plays, it lies under the lowest point of the whole clip.
  ShadowFloor(const Scene& scene, const Geometry& geometry, Quality quality = Quality::full);

  /// Fills `shade` the first time, from whichever thread comes first.
  void bake(Workers& workers, const FlatGeometry& geometry);

  Float3 center;
  Float3 up, across, along;
  float radius = 0;  ///< The shadow of the sky and the environment fades out towards here.
  /// That shadow without noise, for methods that do not trace it: a grid from -`radius` to `radius`, and a spare row.
  std::vector<float> shade;

 private:
  Quality quality_;
  std::once_flag baked_;
};

/// Gives the flat scene the floor that the world asks for, at the height of this one.
void lay_floor(const World& world, const Geometry& geometry, const ShadowFloor& floor, FlatScene& flat);

}  // namespace raydial::inline integrators
