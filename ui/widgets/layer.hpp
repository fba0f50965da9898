#pragma once

#include <raydial/image.hpp>

#include "widgets/area.hpp"

namespace raydial::ui {

/// A picture for the window to show under Dear ImGui's drawing, or as a part of it.
struct Layer {
  std::shared_ptr<const Image> image;
  Area area;
  double left_share = 0;  ///< This much of its left side is left out.
  bool is_live = false;
  bool has_alpha = false;  ///< A checker then shows through it, unless it lies on the layer before it.
  bool lies_on_last = false;
};

}  // namespace raydial::ui
