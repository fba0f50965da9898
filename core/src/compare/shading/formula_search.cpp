// Stepwise regression: every cause is tried with all numbers fitted anew, and those that earn their penalty stay.
#include "compare/shading/formula_search.hpp"

#include <numeric>

#include "base/rounding.hpp"
#include "compare/pixels/likeness.hpp"

namespace raydial::compare {
namespace {

// Iterations of least squares.
constexpr int polishing_steps = 4, trial_steps = 5, usual_steps = 6, first_steps = 8;
constexpr int rough_rounds = 2, loose_rounds = 7;
// The shininess of the highlights from which fits start.
constexpr double broad = 6, medium = 40, tight = 400;

using Move = std::function<Formula(const Formula&)>;

struct Support {
  double changed;  ///< How many samples two formulas differ in.
  double right;    ///< How many of those the first gets right.
};

struct Scored {
  Formula formula;
  double loss = 0;
  double cost = infinity;
};

/// These are always fitted while causes are tried, since almost any cause changes them.
Formula loosened(Formula formula) {
  if (!formula.has(Cause::falloff) && !formula.has(Cause::lamps_differ)) formula = formula.with(Cause::diffuse_gain);
  return formula.with(Cause::ambient_gain).with(Cause::rounded_down);
}

class FormulaSearch {
 public:
  FormulaSearch(const SearchContext& context, const ShadingSamples& samples)
      : context_(context), samples_(samples), distance_(samples.usual_distance()) {}

  /// Further causes could only follow the noise.
  [[nodiscard]] bool is_done(const Formula& formula) const {
    constexpr double all_but_noise = 0.997;
    return share_right(samples_, formula) > all_but_noise;
  }

  /// Takes the moves that lower the cost, the best first, until none does.
  [[nodiscard]] Formula climb(const Formula& start, const std::vector<Move>& moves, int rounds) const {
    constexpr std::size_t most_moves_a_round = 4;
    constexpr double runner_up_gain = 0.8;
    Scored best = fitted(start, first_steps);
    for (int round = 0; round < rounds && !is_done(best.formula); ++round) {
      std::vector<Scored> trials(moves.size());
      context_.for_each(moves.size(), [&](Tracer& /*tracer*/, int i) { trials[i] = tried(moves[i], best); });
      std::vector<std::size_t> order(moves.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {}, [&](std::size_t i) { return trials[i].cost; });
      const double before = best.cost;
      if (!(trials[order[0]].cost < before)) break;
      best = fitted(trials[order[0]].formula, usual_steps);
      // The runners-up often mend something else, but may also stand in for a better cause that now shows.
      for (std::size_t i = 1;
           i < std::min<std::size_t>(order.size(), most_moves_a_round) && trials[order[i]].cost < before; ++i) {
        const Scored next = tried(moves[order[i]], best);
        if (next.cost < runner_up_gain * best.cost) best = next;
      }
    }
    return best.formula;
  }

  /// With causes alone, and no number fitted. Most mistakes are of that kind, and fitted numbers may mimic them.
  [[nodiscard]] Formula exact() const {
    std::vector<Cause> causes;
    for (const Hypothesis& cause : shading_hypotheses()) {
      if (!cause.terms[0] && !cause.is_doubtful) causes.push_back(cause.cause);
    }
    Scored best = fitted({}, 0);
    for (bool is_better = true; is_better && !is_done(best.formula);) {
      // Some causes only show their worth together with a second.
      std::vector<Scored> trials(causes.size());
      context_.for_each(causes.size(), [&](Tracer& /*tracer*/, int i) {
        if (!best.formula.allows(causes[i])) return;
        const Scored one = trials[i] = fitted(best.formula.with(causes[i], !best.formula.has(causes[i])), 0);
        for (const Cause second : {Cause::backs_untested, Cause::backs_count_as_shadowed, Cause::wraps, Cause::srgb}) {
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
    return std::ranges::min(fitted(a, usual_steps), fitted(b, usual_steps), {}, &Scored::cost).formula;
  }

  [[nodiscard]] std::vector<Move> common_moves() const {
    using enum Cause;
    std::vector<Move> moves{fading(1), fading(2), adding({outward_curves, backs_untested})};
    for (const Cause cause : {swapped_channels, other_shadows, no_self_shadows, one_sided_flats, outward_curves,
                              ambient_flat, light_color_ignored, gamma}) {
      moves.push_back(adding({cause}));
    }
    return moves;
  }

  [[nodiscard]] std::vector<Move> all_moves() const {
    using enum Cause;
    std::vector<Move> moves{fading(-1), fading(0), fading(1), fading(2), glossy(broad), glossy(medium), glossy(tight)};
    for (const Hypothesis& row : shading_hypotheses()) {
      const Cause cause = row.cause;
      const bool is_idle =
          (cause == lamps_differ && (samples_.hits.lamps < 2 || samples_.hits.lamps > most_lamp_gains)) ||
          cause == ambient_gain || cause == diffuse_gain || cause == rounded_down;
      if (is_idle) continue;
      moves.emplace_back([this, cause](const Formula& from) {
        if (!from.allows(cause) || (!from.has(cause) && (cause == falloff || cause == highlight))) return from;
        Formula to = from.with(cause, !from.has(cause));
        constexpr double first_loss = 0.3;  // By each of the two terms, at the usual distance.
        if (cause == soft_falloff && to.has(cause)) {
          to[Parameter::linear_falloff] = first_loss / distance_;
          to[Parameter::square_falloff] = first_loss / (distance_ * distance_);
        }
        return to;
      });
    }
    for (const Cause cause : {cosine_unclamped, cosine_absolute, half_lambert, normals_reversed, flats_face_light}) {
      moves.push_back(adding({cause, backs_untested}));
    }
    for (const Cause cause : {ambient_dropped, shadows_dim_all, cosine_ignored}) {
      moves.push_back(adding({cause, backs_count_as_shadowed}));
    }
    moves.push_back(adding({partial_shadows, shadows_dim_all}));
    for (const Move& also : {adding({brightest_wins}), adding({gamma}), adding({falloff_capped}), adding({lamp_capped}),
                             adding({sum_capped}), adding({brightest_wins, lamp_capped})}) {
      moves.emplace_back([also, fade = fading(2)](const Formula& from) { return also(fade(from)); });
    }
    for (const Cause cause : {highlight_tinted, highlight_bare}) {
      moves.emplace_back([cause, gloss = glossy(medium)](const Formula& from) {
        return from.has(highlight) ? from : gloss(from).with(cause);
      });
    }
    return moves;
  }

  /// Drops the causes that do not earn their penalty, and puts plain ones in the place of numbers that they account
  /// for.
  [[nodiscard]] Formula pruned(const Formula& formula) const {
    constexpr double least_gain = 0.999;
    using enum Cause;
    Scored best = fitted(formula, first_steps);
    for (bool is_better = true; is_better;) {
      std::vector<Formula> simpler;
      for (const Hypothesis& cause : shading_hypotheses()) {
        if (best.formula.has(cause.cause)) simpler.push_back(best.formula.with(cause.cause, false));
      }
      const Formula bare = best.formula.with(diffuse_gain, false)
                               .with(falloff, false)
                               .with(soft_falloff, false)
                               .with(lamps_differ, false);
      for (const Cause plain : {inverse_square, long_light_vector, light_ratio_ignored, normal_not_normalised}) {
        simpler.push_back(bare.with(plain));
      }
      for (const Cause plain : {srgb, no_gamma}) {
        simpler.push_back(best.formula.with(plain));
        simpler.push_back(bare.with(ambient_gain, false).with(plain));
      }
      if (best.formula.has(falloff)) simpler.push_back(unfaded(best.formula));
      if (best.formula[Parameter::specular] > 1) {
        simpler.emplace_back(best.formula.with(highlight_bare))[Parameter::specular] = 1;
      }
      std::vector<Scored> trials(simpler.size());
      context_.for_each(simpler.size(),
                        [&](Tracer& /*tracer*/, int i) { trials[i] = fitted(simpler[i], usual_steps); });
      const auto cheapest = std::ranges::min_element(trials, {}, &Scored::cost);
      is_better = cheapest->cost < least_gain * best.cost;
      if (is_better) best = *cheapest;
    }
    return best.formula;
  }

  /// A cause that only happens to lower the loss leaves most of the points that it changes wrong.
  [[nodiscard]] Formula borne_out(Formula formula) const {
    constexpr double usual_share_right = 0.6, strict_share_right = 0.8;
    constexpr double fewest_changed = 3, prior_wrong = 1.5;  // In samples.
    while (true) {
      std::vector<Cause> causes;
      for (int i = 0; i < static_cast<int>(Cause::rounded_down); ++i) {
        const auto cause = static_cast<Cause>(i);
        if (formula.has(cause) && cause != Cause::highlight_bare) causes.push_back(cause);
      }
      std::vector<std::pair<double, Formula>> trials(causes.size());
      context_.for_each(causes.size(), [&](Tracer& /*tracer*/, int i) {
        const Formula without = fitted(formula.with(causes[i], false), usual_steps).formula;
        const bool strictly = hypothesis(causes[i]).is_doubtful;
        Support found = support(formula, without, strictly);
        // The other numbers may do just what a plain cause does, which is then the simpler account.
        if (found.changed < fewest_changed) found = support(formula, formula.with(causes[i], false), strictly);
        trials[i] = {found.right / (found.changed + prior_wrong) - (strictly ? strict_share_right : usual_share_right),
                     without};
      });
      const auto weakest = std::ranges::min_element(trials, {}, &std::pair<double, Formula>::first);
      if (weakest == trials.end() || weakest->first >= 0) return formula;
      formula = weakest->second;
    }
  }

  /// People choose round numbers.
  [[nodiscard]] Formula rounded(const Formula& formula) const {
    constexpr double exponent_growth = 1.3, exponent_slack = 0.05;  // What rounding may add to the loss.
    constexpr double factor_growth = 1.04, factor_slack = 0.008;
    Scored best = fitted(formula, polishing_steps);
    // An odd exponent needs more to show for it than an odd factor.
    for (const Parameter term : {Parameter::falloff_exponent, Parameter::gamma, Parameter::cosine_exponent}) {
      round_parameter(best, term, exponent_growth * best.loss + exponent_slack);
    }
    if (best.formula[Parameter::cosine_exponent] == 1) {
      best = fitted(best.formula.with(Cause::cosine_power, false), polishing_steps);
    }
    const bool own_fade = std::ranges::any_of(samples_.prepared->flat.lights.lamps, &Lamp::falls_off);
    if (best.formula.has(Cause::falloff) && best.formula[Parameter::falloff_exponent] == 0 && !own_fade) {
      best = fitted(unfaded(best.formula), polishing_steps);
    }
    const double allowed = factor_growth * best.loss + factor_slack;
    round_parameter(best, Parameter::shininess, allowed);
    for (int i = 0; i < parameter_count; ++i) {
      if (static_cast<Parameter>(i) != Parameter::rounding) round_parameter(best, static_cast<Parameter>(i), allowed);
    }
    return best.formula;
  }

 private:
  [[nodiscard]] Scored fitted(Formula formula, int iterations) const {
    constexpr double strongest_likely_highlight = 1.1, unlikely_penalty = 3;
    constexpr double loss_floor = 0.25;  // So that a penalty still counts where all fits.
    samples_.fit(formula, iterations);
    double penalty = 0;
    for (const Hypothesis& cause : shading_hypotheses()) penalty += formula.has(cause.cause) ? cause.penalty : 0;
    if (formula[Parameter::specular] > strongest_likely_highlight) penalty += unlikely_penalty;
    const double loss = samples_.loss(formula);
    return {formula, loss, (loss + loss_floor) * std::pow(loss_per_penalty, penalty)};
  }

  [[nodiscard]] Scored tried(const Move& move, const Scored& from) const {
    const Formula to = loosened(move(from.formula));
    const bool has_new_numbers = to.has(Cause::lamps_differ) != from.formula.has(Cause::lamps_differ) ||
                                 to.has(Cause::flats_differ) != from.formula.has(Cause::flats_differ);
    return has_new_numbers || samples_.loss(to) != from.loss ? fitted(to, trial_steps) : Scored();
  }

  static Move adding(const std::vector<Cause>& causes) {
    return [causes](Formula formula) {
      for (const Cause cause : causes) formula = formula.with(cause);
      return formula;
    };
  }

  [[nodiscard]] double gain_of(const Formula& formula) const {
    return formula[Parameter::diffuse] * formula[Parameter::strength] /
           std::pow(distance_, formula[Parameter::falloff_exponent]);
  }

  [[nodiscard]] Formula unfaded(const Formula& from) const {
    Formula to = from.with(Cause::diffuse_gain);
    to[Parameter::diffuse] = gain_of(from);
    return to;
  }

  [[nodiscard]] Move fading(double exponent) const {
    static constexpr double least_gain = 1e-5, most_gain = 1e3;
    return [this, exponent](const Formula& from) {
      Formula to = from.with(Cause::falloff);
      to[Parameter::falloff_exponent] = exponent;
      to[Parameter::strength] = std::clamp(gain_of(from), least_gain, most_gain) * std::pow(distance_, exponent);
      return to;
    };
  }

  static Move glossy(double shininess) {
    return [shininess](const Formula& from) {
      Formula to = from.with(Cause::highlight);
      to[Parameter::shininess] = shininess;
      return to;
    };
  }

  [[nodiscard]] Support support(const Formula& with, const Formula& without, bool strictly) const {
    constexpr double strict_noises = 1.3, change_per_error = 6, largest_error = 10;
    std::vector<float> errors;
    std::vector<float> changes;
    samples_.measure(with, errors);
    samples_.measure(without, changes);
    std::ranges::transform(changes, errors, changes.begin(), std::minus());
    errors = worst_channels(errors);
    changes = worst_channels(changes);
    double changed = 0;
    double right = 0;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (changes[i] <= level_tolerance - 1) continue;
      ++changed;
      const double allowed = strictly ? strict_noises * samples_.noise
                                      : std::max(tolerated_noises * samples_.noise,
                                                 std::min(changes[i] / change_per_error, largest_error));
      right += errors[i] <= allowed ? 1 : 0;
    }
    return {changed, right};
  }

  void round_parameter(Scored& best, Parameter term, double allowed) const {
    constexpr double near_gamma_2 = 0.1, usual_gamma = 2.2, unnoticed_share = 0.021;
    const auto index = static_cast<std::size_t>(term);
    const double value = best.formula[term];
    if (!best.formula.has(range_of(term).cause) || best.formula.pinned[index]) return;
    std::vector<double> choices;
    if (term == Parameter::gamma) choices = {std::abs(value - 2) < near_gamma_2 ? 2 : usual_gamma};
    if (!range_of(term).logarithmic) choices.push_back(std::round(value));
    if (term == Parameter::shininess) choices.push_back(std::exp2(std::round(std::log2(value))));
    if (value > 0 && term != Parameter::gamma) choices.push_back(rounded_to_digits(value, 1));
    if (term == Parameter::shininess) {
      std::ranges::sort(choices, {}, [&](double choice) { return std::abs(choice - value); });
    }
    if (value > 0) choices.push_back(rounded_like(2 * value, value, 1) / 2);
    for (const int digits : {2, 3}) choices.push_back(value == 0 ? 0 : rounded_like(value, std::abs(value), digits));
    for (const double choice : choices) {
      Formula formula = best.formula;
      if (term == Parameter::falloff_exponent) formula[Parameter::strength] *= std::pow(distance_, choice - value);
      formula[term] = choice + 0.0;
      formula.pinned[index] = true;
      const Scored trial = fitted(formula, polishing_steps);
      const bool is_as_good = trial.loss <= allowed || (term != Parameter::strength &&
                                                        std::abs(choice - value) < unnoticed_share * std::abs(value));
      if (!is_as_good && choice != choices.back()) continue;
      best = trial;
      return;
    }
  }

  const SearchContext& context_;
  const ShadingSamples& samples_;
  double distance_;
};

}  // namespace

Formula rough_formula(const SearchContext& context, const SampleSets& sets) {
  const FormulaSearch search(context, sets.surfaces);
  const Formula exact = search.exact();
  if (search.is_done(exact)) return with_their_sky(sets.background, exact);
  return with_their_sky(
      sets.background,
      search.cheaper(loosened(exact), search.climb(loosened({}), search.common_moves(), rough_rounds)));
}

Formula loose_formula(const SearchContext& context, const SampleSets& sets, const Formula& start) {
  const FormulaSearch search(context, sets.surfaces);
  return search.climb(start, search.all_moves(), loose_rounds);
}

Formula settled_formula(const SearchContext& context, const SampleSets& sets, const Formula& loose) {
  const FormulaSearch search(context, sets.surfaces);
  return with_their_sky(sets.background, search.rounded(search.borne_out(search.pruned(loose))));
}

}  // namespace raydial::compare
