// Finds the crop, the camera and the conventions of the user's picture from its outlines and hues.
#pragma once

#include "compare/camera/camera_guess.hpp"
#include "compare/camera/layout_cost.hpp"

namespace raydial::compare {

/// Below the first, a camera has a slip or two. From the second on, it was moved or has several numbers fitted.
constexpr double plain_camera_penalty = 0.1, far_fetched_penalty = 0.2;
/// Shares of the picture's edges that may lie on none of ours.
constexpr double good_outlines = 0.3, fair_outlines = 0.4;

struct CameraFit {
  CameraGuess guess;
  LayoutCost layout;
  double outlines = 1;     ///< The share of the picture's edges that lie on none of ours.
  int things = 0;          ///< Whose outlines fit.
  double cost = infinity;  ///< Of layout and outlines, with the guess's penalty.
};

struct CameraFits {
  /// They tell whether the picture shows the scene at all: the best fit, however far-fetched, and the best with few
  /// changes. Their `outlines` are 1 if no more fit than by chance.
  std::vector<CameraFit> witnesses;
  std::vector<CameraFit> trusted;  ///< The best few that differ, the best first. There is always one.
  CameraFit simplest;              ///< Of those whose outlines fit as well as the best's.
};

CameraFits find_cameras(const SearchContext& context, const Image& picture);

/// A compass search in the guess's own unknowns.
void compass_search(Tracer& tracer, const LayoutMetric& metric, CameraGuess& guess);

/// An evolution strategy that also moves the camera. `boldness` is how far it first strays: at 1, by about half a
/// radian round what the camera sees. The same seed gives the same result.
CameraGuess evolve(Tracer& tracer, const LayoutMetric& metric, const CameraGuess& start, double boldness,
                   unsigned seed);

}  // namespace raydial::compare
