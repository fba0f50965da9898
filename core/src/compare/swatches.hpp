// Points of the user's picture, each with what the scene has there. Formulas are fitted to these.
#pragma once

#include "compare/formula.hpp"
#include "compare/least_squares.hpp"

namespace raydial {

struct Swatches {
  void add(const Swatches& from, std::size_t index);

  /// Ours less theirs, for each channel of each. Where theirs is clipped, so is ours.
  void measure(const Formula& formula, std::vector<float>& errors) const;

  /// Fits the formula's numbers that are not pinned, and any other `unknowns`, which `apply` brings to bear.
  void fit(
      Formula& formula, int iterations, std::vector<Unknown> unknowns = {},
      const std::function<void()>& apply = [] {}) const;
  [[nodiscard]] double loss(const Formula& formula) const;

  /// Of a lamp from a spot: the median.
  [[nodiscard]] double usual_distance() const;

  const PreparedScene* prepared = nullptr;
  double noise = 1;  ///< In levels.
  Spots spots;
  std::vector<Pixel> theirs;
};

/// The share of the swatches that a formula gets within the tolerance.
double share_right(const Swatches& swatches, const Formula& formula);

/// The largest error of each swatch's channels.
std::vector<float> worst_channels(std::span<const float> errors);

struct SwatchBook {
  SwatchBook(const Studio& studio, const Setup& setup, const Image& picture, bool lossy);

  Swatches everywhere;  ///< Evenly spread.
  Swatches background;
  /// Away from all outlines. Small objects, shadows and the places of highlights have more than their share.
  Swatches surfaces;
};

}  // namespace raydial
