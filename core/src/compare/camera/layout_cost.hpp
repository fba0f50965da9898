// How well a setup's objects and hues lie on those of the user's picture, whatever its shading. The cost changes
// smoothly as the view moves, so it leads a search from far off.
#pragma once

#include "compare/probing/context.hpp"

namespace raydial::compare {

/// Each is the share of the picture's variance that is left unexplained.
struct LayoutCost {
  double shapes = 1;  ///< When each object may have any colour.
  double hues = 1;    ///< When all follow the scene's colours by one rule.

  [[nodiscard]] double total() const { return (shapes + hues) / 2; }
};

class LayoutMetric {
 public:
  /// It looks at six times `detail` squared tiles of points.
  LayoutMetric(const Image& picture, const Region& crop, int detail);

  [[nodiscard]] LayoutCost cost(Tracer& tracer, const Setup& setup) const;

  /// The setup as it is, then flipped in x, in y, and in both, for the work of tracing one.
  [[nodiscard]] std::array<LayoutCost, 4> costs_of_flips(Tracer& tracer, const Setup& setup) const;

 private:
  struct Thumbnail;

  [[nodiscard]] LayoutCost cost(const Thumbnail& thumbnail, glm::bvec2 flips) const;

  Raster<glm::vec4> tones_;  ///< The square roots of the levels, so that dim outlines count too.
  Vec2 cell_;                ///< The pixels to a point.
  double squares_ = 0;
  double variance_ = 0;  ///< Times the count.
};

}  // namespace raydial::compare
