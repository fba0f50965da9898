#include "compare/shading/formula_scorer.hpp"

#include "compare/pixels/likeness.hpp"

namespace raydial::compare {

Scored FormulaScorer::fitted(Formula formula, int iterations) const {
  constexpr double strongest_likely_highlight = 1.1, unlikely_penalty = 3;
  constexpr double loss_floor = 0.25;  // So that a penalty still counts where all fits.
  if ((formula.causes() & barred_).any()) return {formula};
  samples_.fit(formula, iterations);
  double penalty = 0;
  for (const Hypothesis& cause : shading_hypotheses()) penalty += formula.has(cause.cause) ? cause.penalty : 0;
  if (formula[Parameter::specular] > strongest_likely_highlight) penalty += unlikely_penalty;
  const double loss = samples_.loss(formula);
  return {formula, loss, (loss + loss_floor) * std::pow(loss_per_penalty, penalty)};
}

bool FormulaScorer::is_done(const Formula& formula) const {
  constexpr double all_but_noise = 0.997;
  return share_right(samples_, formula) > all_but_noise;
}

Support FormulaScorer::support(const Formula& with, const Formula& without, bool strictly) const {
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
    const double allowed =
        strictly ? strict_noises * samples_.noise
                 : std::max(tolerated_noises * samples_.noise, std::min(changes[i] / change_per_error, largest_error));
    right += errors[i] <= allowed ? 1 : 0;
  }
  return {changed, right};
}

}  // namespace raydial::compare
