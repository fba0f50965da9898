// Stepwise regression: every cause is tried with all numbers fitted anew, and those that earn their penalty stay.
#include "compare/shading/formula_search.hpp"

#include <numeric>

#include "compare/shading/formula_moves.hpp"

namespace raydial::compare {
namespace {

constexpr int rough_rounds = 2, loose_rounds = 7;

/// These are always fitted while causes are tried, since almost any cause changes them.
Formula loosened(Formula formula) {
  if (!formula.has(Cause::falloff) && !formula.has(Cause::lamps_differ)) formula = formula.with(Cause::diffuse_gain);
  return formula.with(Cause::ambient_gain).with(Cause::rounded_down);
}

Scored tried(const FormulaScorer& scorer, const Move& move, const Scored& from) {
  const Formula to = loosened(move(from.formula));
  const bool has_new_numbers = to.has(Cause::lamps_differ) != from.formula.has(Cause::lamps_differ) ||
                               to.has(Cause::flats_differ) != from.formula.has(Cause::flats_differ);
  return has_new_numbers || scorer.samples().loss(to) != from.loss ? scorer.fitted(to, trial_steps) : Scored();
}

/// Takes the moves that lower the cost, the best first, until none does.
Formula climb(const FormulaScorer& scorer, const Formula& start, const std::vector<Move>& moves, int rounds) {
  constexpr std::size_t most_moves_a_round = 4;
  constexpr double runner_up_gain = 0.8;
  Scored best = scorer.fitted(start, first_steps);
  for (int round = 0; round < rounds && !scorer.is_done(best.formula); ++round) {
    std::vector<Scored> trials(moves.size());
    scorer.context().for_each(moves.size(),
                              [&](Tracer& /*tracer*/, int i) { trials[i] = tried(scorer, moves[i], best); });
    std::vector<std::size_t> order(moves.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return trials[i].cost; });
    const double before = best.cost;
    if (!(trials[order[0]].cost < before)) break;
    best = scorer.fitted(trials[order[0]].formula, usual_steps);
    // The runners-up often mend something else, but may also stand in for a better cause that now shows.
    for (std::size_t i = 1;
         i < std::min<std::size_t>(order.size(), most_moves_a_round) && trials[order[i]].cost < before; ++i) {
      const Scored next = tried(scorer, moves[order[i]], best);
      if (next.cost < runner_up_gain * best.cost) best = next;
    }
  }
  return best.formula;
}

/// With causes alone, and no number fitted. Most mistakes are of that kind, and fitted numbers may mimic them.
Formula exact_formula(const FormulaScorer& scorer) {
  std::vector<Cause> causes;
  for (const Hypothesis& cause : shading_hypotheses()) {
    if (!cause.terms[0] && !cause.is_doubtful) causes.push_back(cause.cause);
  }
  Scored best = scorer.fitted({}, 0);
  for (bool is_better = true; is_better && !scorer.is_done(best.formula);) {
    // Some causes only show their worth together with a second.
    std::vector<Scored> trials(causes.size());
    scorer.context().for_each(causes.size(), [&](Tracer& /*tracer*/, int i) {
      if (!best.formula.allows(causes[i])) return;
      const Scored one = trials[i] = scorer.fitted(best.formula.with(causes[i], !best.formula.has(causes[i])), 0);
      for (const Cause second : {Cause::backs_untested, Cause::backs_count_as_shadowed, Cause::wraps, Cause::srgb}) {
        if (one.loss != best.loss) {
          trials[i] = std::ranges::min(trials[i], scorer.fitted(one.formula.with(second), 0), {}, &Scored::cost);
        }
      }
    });
    const Scored next = std::ranges::min(trials, {}, &Scored::cost);
    is_better = next.cost < best.cost;
    if (is_better) best = next;
  }
  return best.formula;
}

}  // namespace

Formula rough_formula(const SearchContext& context, const SampleSets& sets) {
  const FormulaScorer scorer(context, sets.surfaces);
  const Formula exact = exact_formula(scorer);
  if (scorer.is_done(exact)) return with_their_sky(sets.background, exact);
  const Formula climbed = climb(scorer, loosened({}), common_moves(scorer.usual_distance()), rough_rounds);
  const Scored cheaper = std::ranges::min(scorer.fitted(loosened(exact), usual_steps),
                                          scorer.fitted(climbed, usual_steps), {}, &Scored::cost);
  return with_their_sky(sets.background, cheaper.formula);
}

Formula loose_formula(const SearchContext& context, const SampleSets& sets, const Formula& start, CauseSet barred) {
  const FormulaScorer scorer(context, sets.surfaces, barred);
  return climb(scorer, start, all_moves(scorer.usual_distance(), sets.surfaces.hits.lamps), loose_rounds);
}

Formula formula_without(const SearchContext& context, const SampleSets& sets, Formula formula, CauseSet barred) {
  formula = formula.without(barred);
  formula.pinned.reset();
  return settled_formula({context, sets.surfaces, barred}, sets,
                         loose_formula(context, sets, loosened(formula), barred));
}

}  // namespace raydial::compare
