// What the mouse and the keys do in the picture. They move the viewpoint, unless the active tool has a use for them.
#pragma once

#include "tools/toolbox.hpp"
#include "widgets/input.hpp"

namespace raydial::ui {

class Steering {
 public:
  Steering(Session& session, Studies& studies, Toolbox& tools)
      : session_(session), view_(session.view), studies_(studies), tools_(tools) {}

  /// `main` is the part of `whole` that has the live picture. The others there show the same view.
  void take_mouse(const Area& whole, const Area& main);
  /// Moves the viewpoint by the keys that are held.
  void fly(const Input& input);

  /// Where the mouse is, if it is over the live picture and is not moving the viewpoint.
  [[nodiscard]] std::optional<Vec2> pointed() const { return pointed_; }
  [[nodiscard]] bool is_flying() const { return is_flying_ || session_.walk.is_moving(); }
  [[nodiscard]] bool is_tool_dragging() const { return drag_ == Drag::tool; }

 private:
  enum class Drag { none, undecided, orbit, pan, look, tool };

  void press(const Pointer& pointer);
  void double_click(const Vec3& point);
  void drag(const Pointer& pointer);
  void click(const Pointer& pointer);
  void scroll(const Vec2& pixel, double notches);

  Session& session_;
  LiveView& view_;
  Studies& studies_;
  Toolbox& tools_;
  Drag drag_ = Drag::none;
  int button_ = 0;
  Vec2 last_mouse_{0};
  std::optional<Vec2> pointed_;
  Vec2 to_main_{0};         ///< From the picture under the mouse to the main one, when several stand side by side.
  Vec3 anchor_{0};          ///< Of a pan.
  Selection before_click_;  ///< The first click of a double one selects, which is not meant.
  bool is_flying_ = false;
};

}  // namespace raydial::ui
