// Makes a fitted formula one that a person would have written.
#include "base/rounding.hpp"
#include "compare/shading/formula_moves.hpp"
#include "compare/shading/formula_search.hpp"

namespace raydial::compare {
namespace {

void round_parameter(const FormulaScorer& scorer, Scored& best, Parameter term, double allowed) {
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
    if (term == Parameter::falloff_exponent) {
      formula[Parameter::strength] *= std::pow(scorer.usual_distance(), choice - value);
    }
    formula[term] = choice + 0.0;
    formula.pinned[index] = true;
    const Scored trial = scorer.fitted(formula, polishing_steps);
    const bool is_as_good = trial.loss <= allowed || (term != Parameter::strength &&
                                                      std::abs(choice - value) < unnoticed_share * std::abs(value));
    if (!is_as_good && choice != choices.back()) continue;
    best = trial;
    return;
  }
}

/// Drops the causes that do not earn their penalty, and puts plain ones in the place of numbers that they account
/// for.
Formula pruned(const FormulaScorer& scorer, const Formula& formula) {
  constexpr double least_gain = 0.999;
  using enum Cause;
  Scored best = scorer.fitted(formula, first_steps);
  for (bool is_better = true; is_better;) {
    std::vector<Formula> simpler;
    for (const Hypothesis& cause : shading_hypotheses()) {
      if (best.formula.has(cause.cause)) simpler.push_back(best.formula.with(cause.cause, false));
    }
    const Formula bare = best.formula.with(diffuse_gain, false)
                             .with(falloff, false)
                             .with(soft_falloff, false)
                             .with(linear_fade, false)
                             .with(lamps_differ, false);
    for (const Cause plain : {inverse_square, long_light_vector, light_ratio_ignored, normal_not_normalised}) {
      simpler.push_back(bare.with(plain));
    }
    for (const Cause plain : {srgb, no_gamma}) {
      simpler.push_back(best.formula.with(plain));
      simpler.push_back(bare.with(ambient_gain, false).with(plain));
    }
    if (best.formula.has(falloff)) simpler.push_back(unfaded(best.formula, scorer.usual_distance()));
    if (best.formula[Parameter::specular] > 1) {
      simpler.emplace_back(best.formula.with(highlight_bare))[Parameter::specular] = 1;
    }
    std::vector<Scored> trials(simpler.size());
    scorer.context().for_each(simpler.size(),
                              [&](Tracer& /*tracer*/, int i) { trials[i] = scorer.fitted(simpler[i], usual_steps); });
    const auto cheapest = std::ranges::min_element(trials, {}, &Scored::cost);
    is_better = cheapest->cost < least_gain * best.cost;
    if (is_better) best = *cheapest;
  }
  return best.formula;
}

/// A cause that only happens to lower the loss leaves most of the points that it changes wrong.
Formula borne_out(const FormulaScorer& scorer, Formula formula) {
  constexpr double usual_share_right = 0.6, strict_share_right = 0.8;
  constexpr double fewest_changed = 3, prior_wrong = 1.5;  // In samples.
  while (true) {
    std::vector<Cause> causes;
    for (int i = 0; i < static_cast<int>(Cause::rounded_down); ++i) {
      const auto cause = static_cast<Cause>(i);
      if (formula.has(cause) && cause != Cause::highlight_bare) causes.push_back(cause);
    }
    std::vector<std::pair<double, Formula>> trials(causes.size());
    scorer.context().for_each(causes.size(), [&](Tracer& /*tracer*/, int i) {
      const Formula without = scorer.fitted(formula.with(causes[i], false), usual_steps).formula;
      const bool strictly = hypothesis(causes[i]).is_doubtful;
      Support found = scorer.support(formula, without, strictly);
      // The other numbers may do just what a plain cause does, which is then the simpler account.
      if (found.changed < fewest_changed) found = scorer.support(formula, formula.with(causes[i], false), strictly);
      trials[i] = {found.right / (found.changed + prior_wrong) - (strictly ? strict_share_right : usual_share_right),
                   without};
    });
    const auto weakest = std::ranges::min_element(trials, {}, &std::pair<double, Formula>::first);
    if (weakest == trials.end() || weakest->first >= 0) return formula;
    formula = weakest->second;
  }
}

/// People choose round numbers.
Formula rounded(const FormulaScorer& scorer, const Formula& formula) {
  constexpr double exponent_growth = 1.3, exponent_slack = 0.05;  // What rounding may add to the loss.
  constexpr double factor_growth = 1.04, factor_slack = 0.008;
  Scored best = scorer.fitted(formula, polishing_steps);
  // An odd exponent needs more to show for it than an odd factor.
  for (const Parameter term : {Parameter::falloff_exponent, Parameter::gamma, Parameter::cosine_exponent}) {
    round_parameter(scorer, best, term, exponent_growth * best.loss + exponent_slack);
  }
  if (best.formula[Parameter::cosine_exponent] == 1) {
    best = scorer.fitted(best.formula.with(Cause::cosine_power, false), polishing_steps);
  }
  const bool own_fade = std::ranges::any_of(scorer.samples().prepared->flat.lights.lamps, &Lamp::falls_off);
  if (best.formula.has(Cause::falloff) && best.formula[Parameter::falloff_exponent] == 0 && !own_fade) {
    best = scorer.fitted(unfaded(best.formula, scorer.usual_distance()), polishing_steps);
  }
  const double allowed = factor_growth * best.loss + factor_slack;
  round_parameter(scorer, best, Parameter::shininess, allowed);
  for (int i = 0; i < parameter_count; ++i) {
    if (static_cast<Parameter>(i) != Parameter::rounding) {
      round_parameter(scorer, best, static_cast<Parameter>(i), allowed);
    }
  }
  return best.formula;
}

}  // namespace

Formula settled_formula(const FormulaScorer& scorer, const SampleSets& sets, const Formula& loose) {
  return with_their_sky(sets.background, rounded(scorer, borne_out(scorer, pruned(scorer, loose))));
}

}  // namespace raydial::compare
