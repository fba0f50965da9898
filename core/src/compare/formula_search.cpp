// Stepwise regression: every trait is tried with all numbers fitted anew, and those that earn their price stay.
#include "compare/formula_search.hpp"

#include <numeric>

#include "base/rounding.hpp"
#include "compare/likeness.hpp"
#include "compare/sky_fit.hpp"

namespace raydial {
namespace {

using Move = std::function<Formula(const Formula&)>;

struct Support {
  double changed;  ///< How many swatches two formulas differ in.
  double right;    ///< How many of those the first gets right.
};

struct Scored {
  Formula formula;
  double loss = 0;
  double cost = infinity;
};

/// These are always fitted while traits are tried, since almost any trait changes them.
Formula loosened(Formula formula) {
  if (!formula.has(Trait::falloff) && !formula.has(Trait::lamps_differ)) formula = formula.with(Trait::diffuse_gain);
  return formula.with(Trait::ambient_gain).with(Trait::rounded_down);
}

double price_of(Trait trait) {
  using enum Trait;
  switch (trait) {
    case rounded_down: return 0.3;
    case backs_count_as_shadowed:
    case backs_untested:
    case blinn: return 0.5;
    case other_shadows:
    case one_sided_flats:
    case inverse_square:
    case srgb:
    case light_color_ignored: return 0.8;
    case ambient_gain:
    case diffuse_gain:
    case gamma: return 1.2;
    case falloff:
    case highlight: return 1.5;
    case soft_falloff:
    case flats_differ:
    case lamps_differ:
    case cosine_power:
    case wide_gamut: return 3;
    default: return 1;
  }
}

bool has_numbers(Trait trait) {
  for (int i = 0; i < term_count; ++i) {
    if (info(static_cast<Term>(i)).trait == trait) return true;
  }
  return false;
}

/// These can stand in for much else, so they must fit to the level to be believed.
bool is_doubtful(Trait trait) {
  using enum Trait;
  constexpr std::array traits{cosine_power, cosine_by_angle,      half_lambert,  ambient_also_flat,
                              diffuse_flat, lamps_differ,         flats_differ,  reinhard,
                              wide_gamut,   ambient_times_lights, scaled_to_fit, normals_reversed};
  return std::ranges::count(traits, trait) > 0;
}

class FormulaSearch {
 public:
  FormulaSearch(const Studio& studio, const Swatches& swatches)
      : studio_(studio), swatches_(swatches), distance_(swatches.usual_distance()) {}

  /// Further traits could only follow the noise.
  [[nodiscard]] bool is_done(const Formula& formula) const { return share_right(swatches_, formula) > 0.997; }

  /// Takes the moves that lower the cost, the best first, until none does.
  [[nodiscard]] Formula climb(const Formula& start, const std::vector<Move>& moves, int rounds) const {
    Scored best = fitted(start, 8);
    for (int round = 0; round < rounds && !is_done(best.formula); ++round) {
      std::vector<Scored> trials(moves.size());
      studio_.for_each(moves.size(), [&](Tracer& /*tracer*/, int i) { trials[i] = tried(moves[i], best); });
      std::vector<std::size_t> order(moves.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {}, [&](std::size_t i) { return trials[i].cost; });
      const double before = best.cost;
      if (!(trials[order[0]].cost < before)) break;
      best = fitted(trials[order[0]].formula, 6);
      // The runners-up often mend something else, but may also stand in for a better trait that now shows.
      for (std::size_t i = 1; i < std::min<std::size_t>(order.size(), 4) && trials[order[i]].cost < before; ++i) {
        const Scored next = tried(moves[order[i]], best);
        if (next.cost < 0.8 * best.cost) best = next;
      }
    }
    return best.formula;
  }

  /// With traits alone, and no number fitted. Most mistakes are of that kind, and fitted numbers may mimic them.
  [[nodiscard]] Formula exact() const {
    std::vector<Trait> traits;
    for (int i = 0; i < trait_count; ++i) {
      if (!has_numbers(static_cast<Trait>(i)) && !is_doubtful(static_cast<Trait>(i))) {
        traits.push_back(static_cast<Trait>(i));
      }
    }
    Scored best = fitted({}, 0);
    for (bool is_better = true; is_better && !is_done(best.formula);) {
      // Some traits only show their worth together with a second.
      std::vector<Scored> trials(traits.size());
      studio_.for_each(traits.size(), [&](Tracer& /*tracer*/, int i) {
        if (!best.formula.allows(traits[i])) return;
        const Scored one = trials[i] = fitted(best.formula.with(traits[i], !best.formula.has(traits[i])), 0);
        for (const Trait second : {Trait::backs_untested, Trait::backs_count_as_shadowed, Trait::wraps, Trait::srgb}) {
          if (one.loss != best.loss) {
            trials[i] = std::ranges::min(trials[i], fitted(one.formula.with(second), 0), {}, &Scored::cost);
          }
        }
      });
      const Scored next = std::ranges::min(trials, {}, &Scored::cost);
      is_better = next.cost < best.cost;
      if (is_better) best = next;
    }
    return best.formula;
  }

  [[nodiscard]] Formula cheaper(const Formula& a, const Formula& b) const {
    return std::ranges::min(fitted(a, 6), fitted(b, 6), {}, &Scored::cost).formula;
  }

  [[nodiscard]] std::vector<Move> common_moves() const {
    using enum Trait;
    std::vector<Move> moves{fading(1), fading(2), adding({outward_curves, backs_untested})};
    for (const Trait trait : {swapped_channels, other_shadows, no_self_shadows, one_sided_flats, outward_curves,
                              ambient_flat, light_color_ignored, gamma}) {
      moves.push_back(adding({trait}));
    }
    return moves;
  }

  [[nodiscard]] std::vector<Move> all_moves() const {
    using enum Trait;
    std::vector<Move> moves{fading(-1), fading(0), fading(1), fading(2), glossy(6), glossy(40), glossy(400)};
    for (int i = 0; i < trait_count; ++i) {
      const auto trait = static_cast<Trait>(i);
      const bool is_idle =
          (trait == lamps_differ && (swatches_.spots.lamps < 2 || swatches_.spots.lamps > most_lamp_gains)) ||
          trait == ambient_gain || trait == diffuse_gain || trait == rounded_down;
      if (is_idle) continue;
      moves.emplace_back([this, trait](const Formula& from) {
        if (!from.allows(trait) || (!from.has(trait) && (trait == falloff || trait == highlight))) return from;
        Formula to = from.with(trait, !from.has(trait));
        if (trait == soft_falloff && to.has(trait)) {
          to[Term::linear_falloff] = 0.3 / distance_;
          to[Term::square_falloff] = 0.3 / (distance_ * distance_);
        }
        return to;
      });
    }
    for (const Trait trait : {cosine_unclamped, cosine_absolute, half_lambert, normals_reversed, flats_face_light}) {
      moves.push_back(adding({trait, backs_untested}));
    }
    for (const Trait trait : {ambient_dropped, shadows_dim_all, cosine_ignored}) {
      moves.push_back(adding({trait, backs_count_as_shadowed}));
    }
    moves.push_back(adding({partial_shadows, shadows_dim_all}));
    for (const Move& also : {adding({brightest_wins}), adding({gamma}), adding({falloff_capped}), adding({lamp_capped}),
                             adding({sum_capped}), adding({brightest_wins, lamp_capped})}) {
      moves.emplace_back([also, fade = fading(2)](const Formula& from) { return also(fade(from)); });
    }
    for (const Trait trait : {highlight_tinted, highlight_bare}) {
      moves.emplace_back([trait, gloss = glossy(40)](const Formula& from) {
        return from.has(highlight) ? from : gloss(from).with(trait);
      });
    }
    return moves;
  }

  /// Drops the traits that do not earn their price, and puts plain ones in the place of numbers that they account for.
  [[nodiscard]] Formula pruned(const Formula& formula) const {
    using enum Trait;
    Scored best = fitted(formula, 8);
    for (bool is_better = true; is_better;) {
      std::vector<Formula> simpler;
      for (int i = 0; i < trait_count; ++i) {
        if (best.formula.has(static_cast<Trait>(i))) simpler.push_back(best.formula.with(static_cast<Trait>(i), false));
      }
      const Formula bare = best.formula.with(diffuse_gain, false)
                               .with(falloff, false)
                               .with(soft_falloff, false)
                               .with(lamps_differ, false);
      for (const Trait plain : {inverse_square, long_light_vector, light_ratio_ignored, normal_not_normalised}) {
        simpler.push_back(bare.with(plain));
      }
      for (const Trait plain : {srgb, no_gamma}) {
        simpler.push_back(best.formula.with(plain));
        simpler.push_back(bare.with(ambient_gain, false).with(plain));
      }
      if (best.formula.has(falloff)) simpler.push_back(unfaded(best.formula));
      if (best.formula[Term::specular] > 1) simpler.emplace_back(best.formula.with(highlight_bare))[Term::specular] = 1;
      std::vector<Scored> trials(simpler.size());
      studio_.for_each(simpler.size(), [&](Tracer& /*tracer*/, int i) { trials[i] = fitted(simpler[i], 6); });
      const auto cheapest = std::ranges::min_element(trials, {}, &Scored::cost);
      is_better = cheapest->cost < 0.999 * best.cost;
      if (is_better) best = *cheapest;
    }
    return best.formula;
  }

  /// A trait that only happens to lower the loss leaves most of the points that it changes wrong.
  [[nodiscard]] Formula borne_out(Formula formula) const {
    while (true) {
      std::vector<Trait> traits;
      for (int i = 0; i < static_cast<int>(Trait::rounded_down); ++i) {
        const auto trait = static_cast<Trait>(i);
        if (formula.has(trait) && trait != Trait::highlight_bare) traits.push_back(trait);
      }
      std::vector<std::pair<double, Formula>> trials(traits.size());
      studio_.for_each(traits.size(), [&](Tracer& /*tracer*/, int i) {
        const Formula without = fitted(formula.with(traits[i], false), 6).formula;
        const bool strictly = is_doubtful(traits[i]);
        Support found = support(formula, without, strictly);
        // The other numbers may do just what a plain trait does, which is then the simpler account.
        if (found.changed < 3) found = support(formula, formula.with(traits[i], false), strictly);
        trials[i] = {found.right / (found.changed + 1.5) - (strictly ? 0.8 : 0.6), without};
      });
      const auto weakest = std::ranges::min_element(trials, {}, &std::pair<double, Formula>::first);
      if (weakest == trials.end() || weakest->first >= 0) return formula;
      formula = weakest->second;
    }
  }

  /// People choose round numbers.
  [[nodiscard]] Formula rounded(const Formula& formula) const {
    Scored best = fitted(formula, 4);
    // An odd exponent needs more to show for it than an odd factor.
    for (const Term term : {Term::falloff_exponent, Term::gamma, Term::cosine_exponent}) {
      round_term(best, term, 1.3 * best.loss + 0.05);
    }
    if (best.formula[Term::cosine_exponent] == 1) best = fitted(best.formula.with(Trait::cosine_power, false), 4);
    const bool own_fade = std::ranges::any_of(swatches_.prepared->flat.lights.lamps, &Lamp::falls_off);
    if (best.formula.has(Trait::falloff) && best.formula[Term::falloff_exponent] == 0 && !own_fade) {
      best = fitted(unfaded(best.formula), 4);
    }
    const double allowed = 1.04 * best.loss + 0.008;
    round_term(best, Term::shininess, allowed);
    for (int i = 0; i < term_count; ++i) {
      if (static_cast<Term>(i) != Term::rounding) round_term(best, static_cast<Term>(i), allowed);
    }
    return best.formula;
  }

 private:
  [[nodiscard]] Scored fitted(Formula formula, int iterations) const {
    swatches_.fit(formula, iterations);
    double price = 0;
    for (int i = 0; i < trait_count; ++i) {
      price += formula.has(static_cast<Trait>(i)) ? price_of(static_cast<Trait>(i)) : 0;
    }
    if (formula[Term::specular] > 1.1) price += 3;
    const double loss = swatches_.loss(formula);
    return {formula, loss, (loss + 0.25) * std::pow(1.025, price)};
  }

  [[nodiscard]] Scored tried(const Move& move, const Scored& from) const {
    const Formula to = loosened(move(from.formula));
    const bool has_new_numbers = to.has(Trait::lamps_differ) != from.formula.has(Trait::lamps_differ) ||
                                 to.has(Trait::flats_differ) != from.formula.has(Trait::flats_differ);
    return has_new_numbers || swatches_.loss(to) != from.loss ? fitted(to, 5) : Scored();
  }

  static Move adding(const std::vector<Trait>& traits) {
    return [traits](Formula formula) {
      for (const Trait trait : traits) formula = formula.with(trait);
      return formula;
    };
  }

  [[nodiscard]] double gain_of(const Formula& formula) const {
    return formula[Term::diffuse] * formula[Term::strength] / std::pow(distance_, formula[Term::falloff_exponent]);
  }

  [[nodiscard]] Formula unfaded(const Formula& from) const {
    Formula to = from.with(Trait::diffuse_gain);
    to[Term::diffuse] = gain_of(from);
    return to;
  }

  [[nodiscard]] Move fading(double exponent) const {
    return [this, exponent](const Formula& from) {
      Formula to = from.with(Trait::falloff);
      to[Term::falloff_exponent] = exponent;
      to[Term::strength] = std::clamp(gain_of(from), 1e-5, 1e3) * std::pow(distance_, exponent);
      return to;
    };
  }

  static Move glossy(double shininess) {
    return [shininess](const Formula& from) {
      Formula to = from.with(Trait::highlight);
      to[Term::shininess] = shininess;
      return to;
    };
  }

  [[nodiscard]] Support support(const Formula& with, const Formula& without, bool strictly) const {
    std::vector<float> errors;
    std::vector<float> changes;
    swatches_.measure(with, errors);
    swatches_.measure(without, changes);
    std::ranges::transform(changes, errors, changes.begin(), std::minus());
    errors = worst_channels(errors);
    changes = worst_channels(changes);
    double changed = 0;
    double right = 0;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (changes[i] <= level_tolerance - 1) continue;
      ++changed;
      const double allowed =
          strictly ? 1.3 * swatches_.noise : std::max(2.4 * swatches_.noise, std::min(changes[i] / 6.0, 10.0));
      right += errors[i] <= allowed ? 1 : 0;
    }
    return {changed, right};
  }

  void round_term(Scored& best, Term term, double allowed) const {
    const auto index = static_cast<std::size_t>(term);
    const double value = best.formula[term];
    if (!best.formula.has(info(term).trait) || best.formula.pinned[index]) return;
    std::vector<double> choices;
    if (term == Term::gamma) choices = {std::abs(value - 2) < 0.1 ? 2 : 2.2};
    if (!info(term).logarithmic) choices.push_back(std::round(value));
    if (term == Term::shininess) choices.push_back(std::exp2(std::round(std::log2(value))));
    if (value > 0 && term != Term::gamma) choices.push_back(rounded_to_digits(value, 1));
    if (term == Term::shininess) {
      std::ranges::sort(choices, {}, [&](double choice) { return std::abs(choice - value); });
    }
    if (value > 0) choices.push_back(rounded_like(2 * value, value, 1) / 2);
    for (const int digits : {2, 3}) choices.push_back(value == 0 ? 0 : rounded_like(value, std::abs(value), digits));
    for (const double choice : choices) {
      Formula formula = best.formula;
      if (term == Term::falloff_exponent) formula[Term::strength] *= std::pow(distance_, choice - value);
      formula[term] = choice + 0.0;
      formula.pinned[index] = true;
      const Scored trial = fitted(formula, 4);
      const bool is_as_good =
          trial.loss <= allowed || (term != Term::strength && std::abs(choice - value) < 0.021 * std::abs(value));
      if (!is_as_good && choice != choices.back()) continue;
      best = trial;
      return;
    }
  }

  const Studio& studio_;
  const Swatches& swatches_;
  double distance_;
};

}  // namespace

Formula rough_formula(const Studio& studio, const SwatchBook& book) {
  const FormulaSearch search(studio, book.surfaces);
  const Formula exact = search.exact();
  if (search.is_done(exact)) return with_their_sky(book.background, exact);
  return with_their_sky(book.background,
                        search.cheaper(loosened(exact), search.climb(loosened({}), search.common_moves(), 2)));
}

Formula loose_formula(const Studio& studio, const SwatchBook& book, const Formula& start) {
  const FormulaSearch search(studio, book.surfaces);
  return search.climb(start, search.all_moves(), 7);
}

Formula settled_formula(const Studio& studio, const SwatchBook& book, const Formula& loose) {
  const FormulaSearch search(studio, book.surfaces);
  return with_their_sky(book.background, search.rounded(search.borne_out(search.pruned(loose))));
}

}  // namespace raydial
