// The dots that size the selected area light, and the one that aims it or a spot.
#pragma once

#include "overlays/canvas.hpp"
#include "session/session.hpp"

namespace raydial::ui {

class LightHandles {
 public:
  void draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const;

  /// Starts a drag if the mouse is on a dot.
  bool grab(const Canvas& canvas, const Document& document, const Vec2& mouse);
  void drag(Session& session, const Canvas& canvas, const Vec2& mouse) const;
  void release() { held_.reset(); }
  [[nodiscard]] bool holding() const { return held_.has_value(); }

 private:
  struct Dot {
    const char* name;
    Vec3 point;
    std::optional<int> side;  ///< Which of the two sizes it changes. Without one it aims.
  };
  struct Held {
    int index;
    Light before;
    Dot dot;
    Vec2 start;
    Vec2 gain;  ///< How much the size grows for each unit that the mouse moves.
  };

  static std::vector<Dot> dots_of(const Document& document);

  std::optional<Held> held_;
};

}  // namespace raydial::ui
