// The light model of another program: Raydial's own, but for some traits and their numbers.
#pragma once

#include <bitset>

#include "compare/spots.hpp"

namespace raydial {

/// They come in the order in which a verdict names them.
enum class Trait {
  swapped_channels,
  // Shadows
  other_shadows,  ///< None if the scene has them, and the other way round.
  shadows_beyond_light,
  no_self_shadows,
  partial_shadows,
  ambient_dropped,
  shadows_dim_all,
  backs_count_as_shadowed,
  backs_untested,  ///< No shadow ray leaves a side that faces away.
  // Normals
  normal_not_normalised,
  one_sided_flats,
  flats_face_light,
  outward_curves,
  normals_reversed,
  cosine_unclamped,
  cosine_absolute,
  cosine_ignored,
  cosine_power,
  cosine_by_angle,
  half_lambert,
  // Ambient light
  ambient_flat,
  ambient_also_flat,
  ambient_color_ignored,
  ambient_times_lights,
  ambient_gain,
  // Lamps
  light_color_ignored,
  light_ratio_ignored,
  diffuse_flat,
  diffuse_gain,
  lamps_differ,
  flats_differ,
  inverse_square,
  long_light_vector,
  falloff,
  soft_falloff,
  // Highlights
  highlight,
  blinn,
  highlight_tinted,
  highlight_bare,
  highlight_times_cosine,
  highlight_in_shadow,
  highlight_unclamped,
  // From light to levels
  brightest_wins,
  falloff_capped,
  lamp_capped,
  sum_capped,
  wraps,
  scaled_to_fit,
  no_gamma,
  srgb,
  gamma,
  reinhard,
  wide_gamut,
  rounded_down,
};

constexpr int trait_count = static_cast<int>(Trait::rounded_down) + 1;
constexpr int most_lamp_gains = 6;

enum class Term {
  shadow_light,
  shadow_dimming,
  cosine_exponent,
  flat_ambient,
  ambient,
  diffuse,
  flat_diffuse,
  flat_specular,
  strength,  ///< Of a lamp at a distance of 1.
  falloff_exponent,
  linear_falloff,
  square_falloff,
  specular,
  shininess,
  gamma,
  gamut,
  rounding,
  first_lamp,
};

constexpr int term_count = static_cast<int>(Term::first_lamp) + most_lamp_gains;

struct TermInfo {
  Trait trait;     ///< That brings it.
  double neutral;  ///< Without that trait.
  double start, low, high;
  bool logarithmic = false;
};

const TermInfo& info(Term term);

/// A background's levels, which run from `middle - slope` straight down to `middle + slope` straight up.
using SkyLevels = Gradient;

class Formula {
 public:
  Formula();

  [[nodiscard]] bool has(Trait trait) const { return traits_[static_cast<std::size_t>(trait)]; }
  /// Adding a trait removes those that contradict it, and removing one removes those that depend on it.
  [[nodiscard]] Formula with(Trait trait, bool present = true) const;
  /// Whether the trait that it depends on is there.
  [[nodiscard]] bool allows(Trait trait) const;

  /// In a scene with the transfer `own`. A fitted gamma or a tone curve takes the place of any.
  [[nodiscard]] Transfer transfer(Transfer own) const;

  [[nodiscard]] double operator[](Term term) const { return terms_.at(static_cast<std::size_t>(term)); }
  double& operator[](Term term) { return terms_.at(static_cast<std::size_t>(term)); }

  std::optional<SkyLevels> sky;
  std::bitset<term_count> pinned;  ///< To round numbers.

 private:
  std::bitset<trait_count> traits_;
  std::array<double, term_count> terms_{};
};

/// Whether a formula can stand for the scene's light: Phong's model under a few plain lamps.
bool follows_formula(const PreparedScene& prepared);

/// A formula in one scene.
class FormulaShader {
 public:
  FormulaShader(const Formula& formula, const PreparedScene& prepared);

  /// From 0 to 255, but not yet clamped or wrapped.
  [[nodiscard]] Float3 levels(const Spot& spot, std::span<const Incidence> lamps) const;
  [[nodiscard]] Pixel pixel(const Spot& spot, std::span<const Incidence> lamps) const;

 private:
  struct Sums;
  struct LampValues {
    Float3 color;
    float ratio;
    bool falls_off, distant;
  };

  [[nodiscard]] bool has(Trait trait) const { return formula_.has(trait); }
  [[nodiscard]] float term(Term which) const { return terms_[static_cast<std::size_t>(which)]; }
  [[nodiscard]] float facing(const Spot& spot, const Incidence& in) const;
  [[nodiscard]] float lambert(float cosine) const;
  [[nodiscard]] bool is_shadowed(const Incidence& in) const;
  [[nodiscard]] float attenuation(const LampValues& lamp, const Incidence& in) const;
  [[nodiscard]] float highlight(const Spot& spot, const Incidence& in) const;
  void add_lamp(const LampValues& lamp, const Spot& spot, const Incidence& in, Sums& sums) const;
  [[nodiscard]] Float3 encode(Float3 light) const;

  const Formula& formula_;
  const FlatScene& scene_;
  std::array<float, term_count> terms_{};
  std::array<LampValues, most_fitted_lamps> lamps_{};
  Float3 ambient_;
  float exposure_;
  Transfer transfer_;
};

}  // namespace raydial
