// Points of the user's picture, each with what the scene has there. Formulas are fitted to these.
#pragma once

#include "analysis/compare/formula.hpp"

namespace raydial {

struct Swatches {
  void add(const Swatches& from, std::size_t index);

  /// Ours less theirs, for each channel of each. Where theirs is clipped, so is ours.
  void measure(const Formula& formula, std::vector<float>& errors) const;

  /// Fits the formula's numbers that are not pinned.
  void fit(Formula& formula, int iterations) const;
  [[nodiscard]] double loss(const Formula& formula) const;

  const PreparedScene* prepared = nullptr;
  double noise = 1;  ///< In levels.
  Spots spots;
  std::vector<Pixel> theirs;
};

struct SwatchBook {
  SwatchBook(const Studio& studio, const Setup& setup, const Image& picture, bool lossy);

  Swatches everywhere;  ///< Evenly spread.
  Swatches background;
  /// Away from all outlines. Small objects, shadows and the places of highlights have more than their share.
  Swatches surfaces;
};

}  // namespace raydial
