// Indirect light that was worked out beforehand and left on the surfaces: radiosity's patches, or photons.
#pragma once

#include "integrators/splat_tree.hpp"
#include "shapes/primitive.hpp"

namespace raydial {

/// Light that spreads over a round piece of surface, fading towards the rim.
struct Splat {
  Float3 center;
  float inverse_radius_squared;
  Float3 normal;
  std::int32_t confined_to;  ///< The only primitive that a photon lights, if there is one.
  Float3 light;
};

/// A plane that a patch's light does not cross: it lies where `dot(normal, point) + offset` is positive.
struct ClipPlane {
  Float3 normal;
  float offset = 1;
};

struct PatchDetail {
  static constexpr int most_clip_planes = 3;

  Float3 sky;        ///< The ambient and hemisphere light that arrives, less what would arrive unblocked.
  float weight = 1;  ///< Small patches count for more where they overlap large ones.
  int clip_plane_count = 0;
  std::array<ClipPlane, most_clip_planes> clip_planes;
};

struct LightCache {
  /// Patches are averaged, and photons are added up.
  enum class Kind { patches, photons };

  Kind kind = Kind::photons;
  std::vector<Splat> splats;         ///< The tree's leaves point straight into this.
  std::vector<PatchDetail> details;  ///< One for each patch.
  SplatTree tree;
  Float3 region_center;  ///< The light fades out towards `region_radius` from here.
  float region_radius = 0;
  bool show_splats = false;  ///< Draw the patches or photons themselves.
};

}  // namespace raydial
