// Where photons start: lights, the sky and emissive surfaces.
#pragma once

#include "indirect/emitters.hpp"
#include "kernels/kernels.hpp"

namespace raydial {

class PhotonSources {
 public:
  /// Shares about this many batches of `tile_pixels` photons among the sources.
  PhotonSources(const PreparedScene& prepared, int batches);

  [[nodiscard]] int batch_count() const { return static_cast<int>(batches_.size()); }

  /// Sends off one batch, and appends its photons with their true power.
  void shoot(Tracer& tracer, int batch, int sample, std::vector<Photon>& landed) const;

 private:
  static constexpr int sky = -1;
  static constexpr int emissive = -2;

  struct Batch {
    int source;  ///< A light's index, `sky` or `emissive`.
    int index;   ///< Among that source's batches.
    int count;
  };

  /// A ball at which a share of the photons is aimed: so small glass things get enough for their caustics.
  struct Target {
    Float3 center;
    float radius;
    float share;
  };

  using Numbers = std::array<float, 2>;

  void find_targets();
  [[nodiscard]] const Target& pick_target(float number) const;
  [[nodiscard]] LooseRay from_point(const FlatLight& light, float choice, Numbers aim) const;
  [[nodiscard]] LooseRay from_afar(Float3 direction, Float3 light, float choice, Numbers aim) const;
  void from_surfaces(Tracer& tracer, std::span<LooseRay> rays, std::uint32_t first, std::uint32_t count,
                     std::uint32_t seed) const;
  void drop_blocked(Tracer& tracer, std::span<LooseRay> rays) const;

  const PreparedScene& prepared_;
  LitRegion region_;
  EmissiveSurfaces emissive_;
  std::vector<Target> targets_;  ///< The first holds all others, and for a point light stands for all directions.
  std::vector<Batch> batches_;
};

}  // namespace raydial
