#include "compare/fitting/least_squares.hpp"

#include <algorithm>
#include <cmath>

namespace raydial::compare {
namespace {

constexpr double first_damping = 1e-4, after_success = 0.2, after_failure = 30, ridge = 1e-4;
constexpr double scale_per_mean_error = 0.7, converged = 0.997;
constexpr int most_attempts = 4;

using Column = std::vector<float>;

double inner_product(const Column& a, const Column& b) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

/// The normal equations of one step. Each row ends with its right-hand side.
class NormalEquations {
 public:
  NormalEquations(std::span<const Column> slopes, const Column& errors) : rows_(slopes.size()) {
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      for (std::size_t j = 0; j < slopes.size(); ++j) {
        rows_[i].push_back(j < i ? rows_[j][i] : inner_product(slopes[i], slopes[j]));
      }
      rows_[i].push_back(-inner_product(slopes[i], errors));
    }
  }

  /// Damping makes the matrix positive definite, so elimination needs no pivoting.
  [[nodiscard]] std::vector<double> solve(double damping) const {
    auto rows = rows_;
    const std::size_t count = rows.size();
    for (std::size_t i = 0; i < count; ++i) rows[i][i] = rows[i][i] * (1 + damping) + ridge;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < count; ++j) {
        const double factor = j == i ? 0 : rows[j][i] / rows[i][i];
        for (std::size_t k = i; k <= count; ++k) rows[j][k] -= factor * rows[i][k];
      }
    }
    std::vector<double> solution(count);
    for (std::size_t i = 0; i < count; ++i) solution[i] = rows[i][count] / rows[i][i];
    return solution;
  }

 private:
  std::vector<std::vector<double>> rows_;
};

/// Each error and slope is weighted so that plain least squares takes a step on Cauchy's loss.
NormalEquations linearise(std::span<const Unknown> unknowns, const Residuals& residuals, Column errors, double scale) {
  Column weights(errors.size());
  const auto inverse = static_cast<float>(1 / (scale * scale));
  for (std::size_t i = 0; i < errors.size(); ++i) weights[i] = 1 / std::sqrt(1 + errors[i] * errors[i] * inverse);
  std::vector<Column> slopes(unknowns.size());
  for (std::size_t k = 0; k < unknowns.size(); ++k) {
    const double before = *unknowns[k].value;
    *unknowns[k].value += unknowns[k].step;
    residuals(slopes[k]);
    *unknowns[k].value = before;
    for (std::size_t i = 0; i < errors.size(); ++i) slopes[k][i] = (slopes[k][i] - errors[i]) * weights[i];
  }
  for (std::size_t i = 0; i < errors.size(); ++i) errors[i] *= weights[i];
  return {slopes, errors};
}

}  // namespace

double robust_loss(std::span<const float> errors, double scale) {
  constexpr std::size_t run = 16;  // One logarithm serves the product of so many.
  const double inverse = 1 / (scale * scale);
  double sum = 0;
  for (std::size_t first = 0; first < errors.size(); first += run) {
    double product = 1;
    for (const double error : errors.subspan(first, std::min(run, errors.size() - first))) {
      product *= 1 + error * error * inverse;
    }
    sum += std::log(product);
  }
  return errors.empty() ? 0 : sum / static_cast<double>(errors.size());
}

void minimise(std::span<const Unknown> unknowns, const Residuals& residuals, double least_scale, int iterations) {
  Column errors;
  Column trial;
  residuals(errors);
  double damping = first_damping;
  for (int iteration = 0; iteration < iterations && !unknowns.empty() && !errors.empty(); ++iteration) {
    double sum = 0;
    for (const float error : errors) sum += std::abs(error);
    const double scale = std::max(least_scale, scale_per_mean_error * sum / static_cast<double>(errors.size()));
    const double before = robust_loss(errors, scale);
    const NormalEquations equations = linearise(unknowns, residuals, errors, scale);
    std::vector<double> start;
    for (const Unknown& unknown : unknowns) start.push_back(*unknown.value);
    double after = before;
    for (int attempt = 0; attempt < most_attempts && !(after < before); ++attempt) {
      const std::vector<double> steps = equations.solve(damping);
      for (std::size_t k = 0; k < unknowns.size(); ++k) {
        const Unknown& unknown = unknowns[k];
        if (std::isfinite(steps[k])) {
          *unknown.value = std::clamp(start[k] + steps[k] * unknown.step, unknown.low, unknown.high);
        }
      }
      residuals(trial);
      after = robust_loss(trial, scale);
      damping *= after < before ? after_success : after_failure;
    }
    if (!(after < before)) {
      for (std::size_t k = 0; k < unknowns.size(); ++k) *unknowns[k].value = start[k];
      return;
    }
    errors.swap(trial);
    if (after > converged * before) return;
  }
}

}  // namespace raydial::compare
