// Round numbers, for values that people will read.
#pragma once

#include <cmath>
#include <glm/common.hpp>

namespace raydial {

/// Keeps the decimal places that the first `digits` digits of `scale`, which is positive, take up.
template <class Number>
Number rounded_like(const Number& value, double scale, int digits) {
  const double steps = std::pow(10.0, digits - 1 - std::floor(std::log10(scale)));
  return glm::round(value * steps) / steps;
}

inline double rounded_to_digits(double positive, int digits) { return rounded_like(positive, positive, digits); }

}  // namespace raydial
