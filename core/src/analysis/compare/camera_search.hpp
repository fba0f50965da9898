// Finds the crop, the camera and the conventions of the user's picture from its outlines and hues.
#pragma once

#include "analysis/compare/camera_guess.hpp"
#include "analysis/compare/layout_cost.hpp"

namespace raydial {

struct CameraFit {
  CameraGuess guess;
  LayoutCost layout;
  double outlines = 1;     ///< The share of the picture's edges that lie on none of ours.
  int things = 0;          ///< Whose outlines fit.
  double cost = infinity;  ///< Of layout and outlines, with the guess's price.
};

struct CameraFits {
  CameraFit closest;               ///< However far-fetched.
  std::vector<CameraFit> trusted;  ///< The best few that differ, the best first. There is always one.
};

CameraFits find_cameras(const Studio& studio, const Image& picture);

}  // namespace raydial
