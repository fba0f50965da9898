// Radiosity with ray-cast form factors. Coarse patches send light; where it changes fast, finer elements receive it
// (Cohen and others, 1986).
#pragma once

#include "integrators/radiosity/elements.hpp"

namespace raydial::inline integrators {

class Radiosity {
 public:
  /// Nothing is traced until `refine`.
  explicit Radiosity(std::shared_ptr<const PreparedScene> prepared);

  Radiosity(const Radiosity&) = delete;
  Radiosity& operator=(const Radiosity&) = delete;

  /// Whether it is also the solution for another scene.
  [[nodiscard]] bool serves(const PreparedScene& other) const;

  /// Solves the coarse patches the first time, and then one level of elements each time. Returns false if stopped,
  /// after which it is of no more use.
  bool refine(Workers& workers, const Stop& stop);
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] double progress() const;

  /// The light as solved so far, after the settings' number of bounces.
  [[nodiscard]] std::shared_ptr<const LightCache> light(const RenderSettings& settings) const;

  [[nodiscard]] std::span<const RadiosityElement> coarse() const { return coarse_; }
  [[nodiscard]] int rays_per_element() const { return rays_; }

 private:
  /// What each coarse patch sends on the way to some number of bounces.
  struct Sent {
    int bounces = 0;
    std::vector<Float3> all;
    std::vector<Float3> bounced;  ///< All but what it has straight from lights and emitters.
  };

  [[nodiscard]] Sent sent_after(int bounces) const;
  [[nodiscard]] Float3 gathered(const RadiosityElement& element, const Sent& sent) const;
  [[nodiscard]] std::vector<std::size_t> worth_dividing() const;

  std::shared_ptr<const PreparedScene> prepared_;
  PatchCutter cutter_;
  int rays_;
  ElementSampler sampler_;
  std::vector<RadiosityElement> coarse_;

  std::vector<RadiosityElement> elements_;
  int level_ = 0;
  bool finished_ = false;
};

}  // namespace raydial::inline integrators
