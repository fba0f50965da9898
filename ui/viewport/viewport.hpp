// The picture's part of the window: the pictures, and what is drawn over them.
#pragma once

#include "overlays/cut_outline.hpp"
#include "overlays/grid.hpp"
#include "overlays/outline.hpp"
#include "viewport/steering.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui {

class Viewport {
 public:
  Viewport(Session& session, Studies& studies, Toolbox& tools);

  /// Gives the live picture its size, too.
  std::vector<Layer> draw(const Area& room);

  Steering steering;

 private:
  /// The size of an export, if the picture is to have its shape.
  [[nodiscard]] std::optional<Size> framed_size() const;
  void draw_aids(const Area& area);
  void draw_overlays(const Canvas& canvas);
  [[nodiscard]] std::optional<Layer> layer_of(const std::shared_ptr<const Frame>& frame, const Area& area) const;

  Session& session_;
  Studies& studies_;
  const Toolbox& tools_;
  Outline outline_;
  Grid grid_;
  CutOutline cut_outline_;
};

}  // namespace raydial::ui
