// Arrows that move the selection along an axis, and a dot that moves it across the view.
#pragma once

#include "edits/lists.hpp"
#include "facade/schema.hpp"
#include "tools/handle_tool.hpp"

namespace raydial::ui {

class MoveGizmo : public Gizmo {
 public:
  void draw(const Canvas& canvas, std::span<const Vec3> outline, ImU32 color) const override {
    canvas.arrow(outline[0], outline[1], color);
  }

  void drag(Object& object, Grip& grip, const Pointer& pointer) const override {
    object.position = without_noise(object.position + glm::inverse(grip.parent) * shift(grip, pointer));
  }

  /// A light with no position shines from its marker towards the subject.
  void drag_light(Light& light, Grip& grip, const Pointer& pointer) const override {
    if (schema::has_position(light)) {
      light.position = without_noise(light.position + shift(grip, pointer));
    } else {
      light.direction = Grip::tidy(unit_vector(grip.subject_center - grip.rig.center - shift(grip, pointer)), 1);
    }
  }

 private:
  static Vec3 shift(const Grip& grip, const Pointer& pointer) {
    constexpr double pull = 0.1;  // Of a stop, in lengths of a handle.
    const Vec3 wanted = grip.travel(pointer);
    if (!grip.snaps) return Grip::tidy(wanted, grip.rig.length);
    const double step = std::pow(10.0, std::floor(std::log10(grip.rig.length / 2)));
    Vec3 move(0);
    for (int axis = 0; axis < 3; ++axis) {
      if (grip.handle != Rig::middle && grip.handle != axis) continue;
      move[axis] =
          grip.stops.nearest(axis, wanted[axis], pull * grip.rig.length).value_or(Grip::snapped(wanted[axis], step));
    }
    return move;
  }
};

class MoveTool : public HandleTool {
 public:
  MoveTool(Session& session, Studies& studies)
      : HandleTool(session, studies, {"Move", Kind::handles, 'g', "Drag an arrow, or the dot. Hold Ctrl to snap."},
                   std::make_unique<MoveGizmo>()) {}
};

}  // namespace raydial::ui
