// Fits the camera and then the shading, and goes back where the shading says that something else must change.
#pragma once

#include "compare/imitation/attempt.hpp"

namespace raydial::compare {

struct Investigation {
  Attempt best;
  std::vector<CameraFit> witnesses;  ///< As in `CameraFits`.
};

Investigation investigate(const SearchContext& context, const Picture& picture, PlainRenders& plain_renders);

/// Whether the picture shows the scene at all. `plain` holds the picture and the scene as they stand.
bool is_related(const SearchContext& context, const Investigation& investigation, const Comparison& plain);

}  // namespace raydial::compare
