#include "compare/shading/formula_moves.hpp"

namespace raydial::compare {
namespace {

// The shininess of the highlights from which fits start.
constexpr double broad = 6, medium = 40, tight = 400;

Move adding(const std::vector<Cause>& causes) {
  return [causes](Formula formula) {
    for (const Cause cause : causes) formula = formula.with(cause);
    return formula;
  };
}

double gain_of(const Formula& formula, double distance) {
  return formula[Parameter::diffuse] * formula[Parameter::strength] /
         std::pow(distance, formula[Parameter::falloff_exponent]);
}

Move fading(double exponent, double distance) {
  static constexpr double least_gain = 1e-5, most_gain = 1e3;
  return [distance, exponent](const Formula& from) {
    Formula to = from.with(Cause::falloff);
    to[Parameter::falloff_exponent] = exponent;
    to[Parameter::strength] = std::clamp(gain_of(from, distance), least_gain, most_gain) * std::pow(distance, exponent);
    return to;
  };
}

Move glossy(double shininess) {
  return [shininess](const Formula& from) {
    Formula to = from.with(Cause::highlight);
    to[Parameter::shininess] = shininess;
    return to;
  };
}

}  // namespace

Formula unfaded(const Formula& from, double distance) {
  Formula to = from.with(Cause::diffuse_gain);
  to[Parameter::diffuse] = gain_of(from, distance);
  return to;
}

std::vector<Move> common_moves(double distance) {
  using enum Cause;
  std::vector<Move> moves{fading(1, distance), fading(2, distance), adding({outward_curves, backs_untested})};
  for (const Cause cause : {swapped_channels, other_shadows, no_self_shadows, one_sided_flats, outward_curves,
                            ambient_flat, light_color_ignored, gamma}) {
    moves.push_back(adding({cause}));
  }
  return moves;
}

std::vector<Move> all_moves(double distance, std::size_t lamps) {
  using enum Cause;
  std::vector<Move> moves{fading(-1, distance), fading(0, distance), fading(1, distance), fading(2, distance),
                          glossy(broad),        glossy(medium),      glossy(tight)};
  for (const Hypothesis& row : shading_hypotheses()) {
    const Cause cause = row.cause;
    const bool is_idle = (cause == lamps_differ && (lamps < 2 || lamps > most_lamp_gains)) || cause == ambient_gain ||
                         cause == diffuse_gain || cause == rounded_down;
    if (is_idle) continue;
    moves.emplace_back([distance, cause](const Formula& from) {
      if (!from.allows(cause) || (!from.has(cause) && (cause == falloff || cause == highlight))) return from;
      Formula to = from.with(cause, !from.has(cause));
      constexpr double first_loss = 0.3;  // By each of the two terms, at the usual distance.
      if (cause == soft_falloff && to.has(cause)) {
        to[Parameter::linear_falloff] = first_loss / distance;
        to[Parameter::square_falloff] = first_loss / (distance * distance);
      }
      if (cause == linear_fade && to.has(cause)) to[Parameter::reach] = distance / first_loss;
      return to;
    });
  }
  for (const Cause cause : {cosine_unclamped, cosine_absolute, half_lambert, normals_reversed, flats_face_light}) {
    moves.push_back(adding({cause, backs_untested}));
  }
  for (const Cause cause : {ambient_dropped, shadows_dim_all, cosine_ignored, lamp_ambient}) {
    moves.push_back(adding({cause, backs_count_as_shadowed}));
  }
  moves.push_back(adding({partial_shadows, shadows_dim_all}));
  moves.push_back(adding({colors_decoded, gamma}));
  moves.push_back(adding({reinhard, gamma}));
  moves.emplace_back([](const Formula& from) { return from.with(gamma, false).with(srgb, false).with(reinhard); });
  for (const Move& also : {adding({brightest_wins}), adding({gamma}), adding({falloff_capped}), adding({lamp_capped}),
                           adding({sum_capped}), adding({brightest_wins, lamp_capped})}) {
    moves.emplace_back([also, fade = fading(2, distance)](const Formula& from) { return also(fade(from)); });
  }
  for (const Cause cause : {highlight_tinted, highlight_bare}) {
    moves.emplace_back([cause, gloss = glossy(medium)](const Formula& from) {
      return from.has(highlight) ? from : gloss(from).with(cause);
    });
  }
  return moves;
}

}  // namespace raydial::compare
