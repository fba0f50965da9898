// The lights' markers, and the handles that move, turn and scale the selection.
#pragma once

#include "document/document.hpp"
#include "document/modes.hpp"
#include "widgets/canvas.hpp"

namespace raydial::ui {

class Handles {
 public:
  explicit Handles(const Tool& tool) : tool_(tool) {}

  void draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const;

  /// Starts a drag if the mouse is on a handle or on a marker, which it then selects.
  bool grab(const Canvas& canvas, Document& document, const Vec2& mouse);
  /// `snaps` keeps to round steps.
  void drag(const Canvas& canvas, Document& document, const Vec2& mouse, bool snaps);
  void release() { held_.reset(); }
  [[nodiscard]] bool holding() const { return held_.has_value(); }

 private:
  static constexpr int middle = 3;  ///< After the three axes.

  /// The handles as they stand in the world.
  struct Rig {
    Tool tool;
    Vec3 center;
    Mat3 axes;
    double length;
  };

  struct Held {
    int handle;
    Rig rig;
    Vec2 start;
    std::shared_ptr<const Scene> before;  ///< Each move starts from here, so that no error adds up.
    Mat3 parent{1};
    Vec2 last{0};
    double angle = 0;
    Vec3 origin{0};  ///< The object's own, in the world.
  };

  [[nodiscard]] std::optional<Rig> rig(const Canvas& canvas, const Document& document) const;
  [[nodiscard]] static std::vector<Vec3> outline(const Rig& rig, int axis);
  [[nodiscard]] static std::optional<int> handle_at(const Canvas& canvas, const Rig& rig, const Vec2& mouse);
  [[nodiscard]] static Vec3 shift(const Canvas& canvas, const Held& held, const Vec2& mouse, bool snaps);
  [[nodiscard]] static Mat3 twist(const Canvas& canvas, Held& held, const Vec2& mouse, bool snaps);
  [[nodiscard]] static double stretch(const Canvas& canvas, const Held& held, const Vec2& mouse, bool snaps);

  const Tool& tool_;
  std::optional<Held> held_;
};

}  // namespace raydial::ui
