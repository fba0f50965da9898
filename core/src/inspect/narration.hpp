// An explanation in words, the same for the terminal and the window.
#pragma once

#include "inspect/explanation.hpp"

namespace raydial {

struct Step {
  std::string label;
  std::string text;
  std::optional<Color> swatch;  ///< If it is a term of the sum.
  std::vector<Step> steps;
  bool is_ray = false;  ///< Its steps are those of a further ray, which the window folds away at first.
};

std::vector<Step> narrate(const Explanation& explanation, int digits);

/// About how a term would look on the screen by itself, from 0 to 1.
Color swatch_of(const Color& term, const RenderSettings& render);

}  // namespace raydial
