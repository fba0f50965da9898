// Fits a few numbers to many measurements, some of which are far off.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace raydial::compare {

struct Unknown {
  double* value;
  double step;  ///< A small change, whose effect is well above rounding.
  double low = -1e30;
  double high = 1e30;
};

/// Fills in the errors for the unknowns' present values, always as many.
using Residuals = std::function<void(std::vector<float>&)>;

/// Cauchy's loss, averaged: an error counts in full up to `scale`, and then only by its logarithm.
double robust_loss(std::span<const float> errors, double scale);

/// Levenberg-Marquardt on Cauchy's loss, whose scale starts at the mean error and narrows to `least_scale`.
void minimise(std::span<const Unknown> unknowns, const Residuals& residuals, double least_scale, int iterations);

}  // namespace raydial::compare
