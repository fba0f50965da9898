// Arms that scale the selected object along its own axes, and a dot that scales it evenly. Several objects share no
// axes, and so are only scaled evenly.
#pragma once

#include "tools/handle_tool.hpp"

namespace raydial::ui {

class ScaleGizmo : public Gizmo {
 public:
  [[nodiscard]] Mat3 axes(const Mat4& to_world) const override {
    return {unit_vector(to_world[0]), unit_vector(to_world[1]), unit_vector(to_world[2])};
  }

  void draw(const Canvas& canvas, std::span<const Vec3> outline, ImU32 color) const override {
    canvas.line(outline[0], outline[1], color, 1.3);
    if (const auto end = canvas.place(outline[1])) canvas.dot(*end, 0.35, color);
  }

  void drag(Object& object, Grip& grip, const Pointer& pointer) const override {
    constexpr double least_factor = 0.01;
    const Object before = object;
    const bool is_even = grip.handle == Rig::middle;
    const Vec2 pull = pointer.place - grip.start;
    const double exact = is_even ? std::exp2((pull.x - pull.y) / (Rig::lines * pointer.canvas.em))
                                 : 1 + glm::dot(grip.travel(pointer), grip.rig.axes[grip.handle]) / grip.rig.length;
    const double factor = std::max(Grip::snapped(exact, grip.snaps ? 0.25 : 0.001), least_factor);
    for (int axis = 0; axis < 3; ++axis) {
      if (is_even || grip.holds_several || grip.handle == axis) object.scale[axis] *= factor;
    }
    keep_center(object, before, grip);
  }
};

class ScaleTool : public HandleTool {
 public:
  ScaleTool(Session& session, Studies& studies)
      : HandleTool(session, studies,
                   {"Scale", Kind::handles, 't', "Drag an arm, or the dot to scale evenly. Hold Ctrl to snap."},
                   std::make_unique<ScaleGizmo>()) {}
};

}  // namespace raydial::ui
