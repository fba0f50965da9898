// The light model of another program: Raydial's own, but for some causes and their numbers.
#pragma once

#include <bitset>

#include "compare/hypotheses/hypotheses.hpp"
#include "compare/probing/pixel_hits.hpp"

namespace raydial::compare {

constexpr int most_lamp_gains = 6;
constexpr int parameter_count = static_cast<int>(Parameter::first_lamp) + most_lamp_gains;

/// A background's levels, which run from `middle - slope` straight down to `middle + slope` straight up.
using SkyLevels = Gradient;

/// Of the causes that a formula can have.
using CauseSet = std::bitset<shading_cause_count>;

class Formula {
 public:
  Formula();

  [[nodiscard]] bool has(Cause cause) const { return causes_[static_cast<std::size_t>(cause)]; }
  [[nodiscard]] const CauseSet& causes() const { return causes_; }
  /// Adding a cause removes those that contradict it, and removing one removes those that depend on it.
  [[nodiscard]] Formula with(Cause cause, bool present = true) const;
  [[nodiscard]] Formula without(const CauseSet& causes) const;
  /// Whether the cause that it depends on is there.
  [[nodiscard]] bool allows(Cause cause) const;

  /// In a scene with the transfer `own`. A fitted gamma or a tone curve takes the place of any.
  [[nodiscard]] Transfer transfer(Transfer own) const;

  [[nodiscard]] double operator[](Parameter term) const { return terms_.at(static_cast<std::size_t>(term)); }
  double& operator[](Parameter term) { return terms_.at(static_cast<std::size_t>(term)); }

  std::optional<SkyLevels> sky;
  std::bitset<parameter_count> pinned;  ///< To round numbers.

 private:
  CauseSet causes_;
  std::array<double, parameter_count> terms_{};
};

/// Whether a formula can stand for the scene's light: Phong's model under a few plain lamps.
bool follows_formula(const PreparedScene& prepared);

/// A formula in one scene.
class FormulaShader {
 public:
  FormulaShader(const Formula& formula, const PreparedScene& prepared);

  /// From 0 to 255, but not yet clamped or wrapped.
  [[nodiscard]] Float3 levels(const PixelHit& hit, std::span<const Incidence> lamps) const;
  [[nodiscard]] Pixel pixel(const PixelHit& hit, std::span<const Incidence> lamps) const;
  /// The share of a highlight's peak that a hit has, however strong that peak is.
  [[nodiscard]] float gloss(const PixelHit& hit, const Incidence& in) const;

 private:
  struct Sums;
  struct LampValues {
    Float3 color;
    float ratio;
    bool falls_off, distant;
  };

  [[nodiscard]] bool has(Cause cause) const { return formula_.has(cause); }
  [[nodiscard]] float term(Parameter which) const { return terms_[static_cast<std::size_t>(which)]; }
  [[nodiscard]] Float3 decoded(Float3 color) const;
  [[nodiscard]] float facing(const PixelHit& hit, const Incidence& in) const;
  [[nodiscard]] float lambert(float cosine) const;
  [[nodiscard]] bool is_shadowed(const Incidence& in) const;
  [[nodiscard]] float attenuation(const LampValues& lamp, const Incidence& in) const;
  [[nodiscard]] float highlight(const PixelHit& hit, const Incidence& in) const;
  void add_lamp(const LampValues& lamp, const PixelHit& hit, const Incidence& in, Sums& sums) const;
  [[nodiscard]] Float3 encode(Float3 light) const;

  const Formula& formula_;
  const FlatScene& scene_;
  std::array<float, parameter_count> terms_{};
  std::array<LampValues, most_fitted_lamps> lamps_{};
  Float3 ambient_;
  float exposure_;
  Transfer transfer_;
};

std::vector<Finding> formula_findings(const Scene& scene, const Formula& formula);

/// For a change from the scene's own transfer.
Finding transfer_finding(Transfer theirs);
Finding shadows_finding(bool has_shadows);
Finding no_highlight_finding(const Scene& scene);

}  // namespace raydial::compare
