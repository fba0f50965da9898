// Points of the user's picture, each with what the scene has there. Formulas are fitted to these.
#pragma once

#include "compare/fitting/least_squares.hpp"
#include "compare/shading/formula.hpp"

namespace raydial::compare {

constexpr double tolerated_noises = 2.4;  ///< An error up to so many times the noise is no error.

struct ShadingSamples {
  void add(const ShadingSamples& from, std::size_t index);

  /// Ours less theirs, for each channel of each. Where theirs is clipped, so is ours.
  void measure(const Formula& formula, std::vector<float>& errors) const;

  /// Fits the formula's numbers that are not pinned, and any other `unknowns`, which `apply` brings to bear.
  void fit(
      Formula& formula, int iterations, std::vector<Unknown> unknowns = {},
      const std::function<void()>& apply = [] {}) const;
  [[nodiscard]] double loss(const Formula& formula) const;

  /// Of a lamp from a hit: the median.
  [[nodiscard]] double usual_distance() const;

  const PreparedScene* prepared = nullptr;
  double noise = 1;  ///< In levels.
  PixelHits hits;
  std::vector<Pixel> theirs;
};

/// The share of the samples that a formula gets within the tolerance.
double share_right(const ShadingSamples& samples, const Formula& formula);

/// The largest error of each sample's channels.
std::vector<float> worst_channels(std::span<const float> errors);

struct SampleSets {
  SampleSets(const SearchContext& context, const Setup& setup, const Image& picture, bool lossy);

  ShadingSamples everywhere;  ///< Evenly spread.
  ShadingSamples background;
  /// Away from all outlines. Small objects, shadows and the places of highlights have more than their share.
  ShadingSamples surfaces;
};

}  // namespace raydial::compare
