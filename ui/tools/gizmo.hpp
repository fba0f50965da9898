// A kind of handles on the selection: how they look, and what dragging one does. handle_tool.hpp does the rest.
#pragma once

#include "tools/snap_stops.hpp"
#include "tools/tool.hpp"

namespace raydial::ui {

/// The handles as they stand in the world.
struct Rig {
  static constexpr double lines = 5.5;  ///< Their length on the screen.
  static constexpr int middle = 3;      ///< The handle that follows those of the three axes.

  Vec3 center;
  Mat3 axes;
  double length;
};

/// A handle that is being dragged.
struct Grip {
  /// How far the mouse has carried it, along its axis or, for the middle, across the view.
  [[nodiscard]] Vec3 travel(const Pointer& pointer) const;
  /// To a thousandth of a handle's length or so, which keeps saved files readable.
  [[nodiscard]] static Vec3 tidy(const Vec3& value, double length);
  [[nodiscard]] static double snapped(double value, double step) { return std::round(value / step) * step; }

  int handle;
  Rig rig;
  Vec2 start;
  Vec2 last;  ///< Where the mouse was a frame ago.
  Up up;
  Vec3 subject_center;
  Mat3 parent{1};    ///< The axes that the object's own position and rotation are given in.
  Vec3 origin{0};    ///< The object's own, in the world.
  double angle = 0;  ///< That the mouse has gone round by so far, in radians.
  bool snaps = false;
  bool holds_several = false;
  SnapStops stops;
};

/// Straight arms along the world's axes with a dot in the middle, unless it says otherwise.
class Gizmo {
 public:
  virtual ~Gizmo() = default;

  [[nodiscard]] virtual Mat3 axes(const Mat4& /*to_world*/) const { return Mat3(1); }
  [[nodiscard]] virtual bool has_middle() const { return true; }
  /// The line that can be grabbed.
  [[nodiscard]] virtual std::vector<Vec3> outline(const Rig& rig, int axis) const {
    return {rig.center + rig.axes[axis] * (0.2 * rig.length), rig.center + rig.axes[axis] * rig.length};
  }
  virtual void draw(const Canvas& canvas, std::span<const Vec3> outline, ImU32 color) const = 0;

  /// Each is given the thing as it was when it was grabbed, so that no error adds up.
  virtual void drag(Object& object, Grip& grip, const Pointer& pointer) const = 0;
  virtual void drag_light(Light& /*light*/, Grip& /*grip*/, const Pointer& /*pointer*/) const {}
  /// Any other light gets the handles that move it.
  [[nodiscard]] virtual bool suits(const Light& /*light*/) const { return false; }

 protected:
  /// Turning and scaling go about the handles, which need not be at the object's origin.
  static void keep_center(Object& changed, const Object& before, const Grip& grip);
};

}  // namespace raydial::ui
