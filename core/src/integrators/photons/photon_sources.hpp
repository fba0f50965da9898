// Where photons start: lamps, the sky, the environment and emissive surfaces.
#pragma once

#include "integrators/prepared_scene.hpp"
#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

class PhotonSources {
 public:
  /// Shares about this many batches of `tile_pixels` photons among the sources.
  PhotonSources(const PreparedScene& prepared, int batches);

  [[nodiscard]] int batch_count() const { return static_cast<int>(batches_.size()); }

  /// Sends off one batch, and appends its photons with their true power.
  void shoot(Tracer& tracer, int batch, int sample, std::vector<Photon>& landed) const;

 private:
  enum class Kind { environment, emissive, sky, lamp };

  struct PhotonSource {
    Kind kind;
    int lamp = 0;
    auto operator<=>(const PhotonSource&) const = default;
  };

  struct Batch {
    PhotonSource source;
    int index;  ///< Among that source's batches.
    int count;
  };

  /// A ball at which a share of the photons is aimed: so small glass things get enough for their caustics.
  struct Target {
    Float3 center;
    float radius;
    float share;
  };

  struct EmittedPhoton {
    LooseRay ray;
    /// Its power over that of a photon near the subject, at least 1. It starts with this throughput, and so survives
    /// roulette for longer.
    float excess = 1;
  };

  using Numbers = std::array<float, 2>;

  void find_targets();
  [[nodiscard]] const Target& pick_target(float number) const;
  [[nodiscard]] LooseRay from_point(const Lamp& light, float choice, Numbers aim) const;
  [[nodiscard]] EmittedPhoton from_afar(Float3 direction, Float3 light, float choice, Numbers aim) const;
  void from_surfaces(Tracer& tracer, std::span<LooseRay> rays, std::uint32_t first, std::uint32_t count,
                     std::uint32_t seed) const;
  void look_back(Tracer& tracer, std::span<LooseRay> rays, Kind kind) const;

  const PreparedScene& prepared_;
  LitRegion region_;
  EmissiveSurfaces emissive_;
  std::vector<Target> targets_;  ///< The first holds all others, and for a point light stands for all directions.
  Target core_target_;           ///< The one of them that holds the subject and all that is close to it.
  std::vector<Batch> batches_;
};

}  // namespace raydial::inline integrators
