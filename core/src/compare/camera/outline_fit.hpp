// Moves a guess's outlines onto those of the user's picture, by iterating closest points.
#pragma once

#include "compare/camera/camera_guess.hpp"
#include "compare/pixels/edges.hpp"
#include "compare/probing/pixel_hits.hpp"

namespace raydial::compare {

/// The user's edges, each with the point in the scene of our nearest outline. Other cameras can then be tried on those
/// points with no tracing.
class OutlinePairs {
 public:
  /// Looks as far as `reach` pixels to both sides of each edge.
  OutlinePairs(Tracer& tracer, const Setup& setup, std::span<const Edge> edges, double reach);

  /// Fits the guess's unknowns.
  void fit(CameraGuess& guess) const;

  /// From 0 if all the edges lie on our outlines, to nearly 1 if none is within a pixel or two.
  [[nodiscard]] double cost(const Setup& setup) const;

  /// How many things have a fair stretch of outline among the pairs.
  [[nodiscard]] int things() const;

 private:
  void measure(const Setup& setup, std::vector<float>& errors) const;

  struct Pair {
    Edge edge;
    Vec3 point;
    std::int32_t primitive;  ///< None unless the two are close.
  };

  std::vector<Pair> pairs_;
  double reach_;
  double all_weights_ = 0;
  double depth_ = 1;
};

/// The reach at which outlines that fit are paired.
inline double close_reach(const Setup& setup) { return 4 * pixel_scale(setup.viewpoint.crop.size); }

/// Pairs and fits by turns, with a shrinking reach. Returns the last pairs.
OutlinePairs fit_outlines(Tracer& tracer, CameraGuess& guess, std::span<const Edge> edges);

/// The same view by the cheapest rules that fit about as well.
CameraGuess simplified(const SearchContext& context, const OutlinePairs& pairs, const CameraGuess& guess);

}  // namespace raydial::compare
