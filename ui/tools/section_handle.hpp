// The section's plane as a frame in the picture, with an arrow that slides it.
#pragma once

#include "overlays/canvas.hpp"
#include "session/editor.hpp"

namespace raydial::ui {

class SectionHandle {
 public:
  void draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const;

  /// Starts a drag if the mouse is on the arrow.
  bool grab(const Canvas& canvas, const Document& document, const Vec2& mouse);
  void drag(Editor& editor, const Vec2& mouse) const;
  void release() { held_.reset(); }
  [[nodiscard]] bool holding() const { return held_.has_value(); }

 private:
  struct Held {
    Section before;
    Vec2 start;
    Vec2 gain;  ///< The length that the plane moves for each unit that the mouse does.
  };

  std::optional<Held> held_;
};

}  // namespace raydial::ui
