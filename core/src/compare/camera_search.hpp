// Finds the crop, the camera and the conventions of the user's picture from its outlines and hues.
#pragma once

#include "compare/camera_guess.hpp"
#include "compare/layout_cost.hpp"

namespace raydial {

struct CameraFit {
  CameraGuess guess;
  LayoutCost layout;
  double outlines = 1;     ///< The share of the picture's edges that lie on none of ours.
  int things = 0;          ///< Whose outlines fit.
  double cost = infinity;  ///< Of layout and outlines, with the guess's price.
};

struct CameraFits {
  /// They tell whether the picture shows the scene at all: the best fit, however far-fetched, and the best with few
  /// changes. Their `outlines` are 1 if no more fit than by chance.
  std::vector<CameraFit> witnesses;
  std::vector<CameraFit> trusted;  ///< The best few that differ, the best first. There is always one.
  CameraFit simplest;              ///< Of those whose outlines fit as well as the best's.
};

CameraFits find_cameras(const Studio& studio, const Image& picture);

}  // namespace raydial
