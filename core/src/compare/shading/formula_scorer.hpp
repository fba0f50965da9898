// How well a formula fits the samples once its numbers are fitted, and what its causes cost.
#pragma once

#include "compare/shading/samples.hpp"

namespace raydial::compare {

/// Iterations of least squares.
constexpr int polishing_steps = 4, trial_steps = 5, usual_steps = 6, first_steps = 8;

struct Scored {
  Formula formula;
  double loss = infinity;
  double cost = infinity;  ///< The loss, with the penalties of the causes.
};

struct Support {
  double changed;  ///< How many samples two formulas differ in.
  double right;    ///< How many of those the first gets right.
};

class FormulaScorer {
 public:
  /// A formula with one of the `barred` causes has no finite cost.
  FormulaScorer(const SearchContext& context, const ShadingSamples& samples, CauseSet barred = {})
      : context_(context), samples_(samples), barred_(barred), distance_(samples.usual_distance()) {}

  [[nodiscard]] const SearchContext& context() const { return context_; }
  [[nodiscard]] const ShadingSamples& samples() const { return samples_; }
  [[nodiscard]] double usual_distance() const { return distance_; }

  [[nodiscard]] Scored fitted(Formula formula, int iterations) const;
  /// Whether further causes could only follow the noise.
  [[nodiscard]] bool is_done(const Formula& formula) const;
  /// Unless it is judged `strictly`, a sample that changes much may be a little wrong.
  [[nodiscard]] Support support(const Formula& with, const Formula& without, bool strictly) const;

 private:
  const SearchContext& context_;
  const ShadingSamples& samples_;
  CauseSet barred_;
  double distance_;
};

}  // namespace raydial::compare
