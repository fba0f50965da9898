// Rings that turn the selection. A turn is about a world axis and is composed as a matrix, so no pose can lock it.
#pragma once

#include <numbers>
#include "facade/schema.hpp"
#include "tools/handle_tool.hpp"

namespace raydial::ui {

class TurnGizmo : public Gizmo {
 public:
  [[nodiscard]] bool has_middle() const override { return false; }

  [[nodiscard]] std::vector<Vec3> outline(const Rig& rig, int axis) const override {
    constexpr int steps = 40;
    std::vector<Vec3> ring;
    for (int i = 0; i <= steps; ++i) {
      const double angle = 2 * std::numbers::pi * i / steps;
      const Vec3 spoke = rig.axes[(axis + 1) % 3] * std::cos(angle) + rig.axes[(axis + 2) % 3] * std::sin(angle);
      ring.push_back(rig.center + spoke * (0.85 * rig.length));
    }
    return ring;
  }

  void draw(const Canvas& canvas, std::span<const Vec3> outline, ImU32 color) const override {
    for (std::size_t i = 1; i < outline.size(); ++i) canvas.line(outline[i - 1], outline[i], color, 1.3);
  }

  void drag(Object& object, Grip& grip, const Pointer& pointer) const override {
    const Object before = object;
    const AxisAngle about = twist(grip, pointer);
    const AxisAngle local{glm::inverse(grip.parent) * about.axis,
                          about.angle * (glm::determinant(grip.parent) < 0 ? -1 : 1)};
    object.rotation = in_form_of(object.rotation,
                                 rotation_matrix(local, grip.up) * rotation_matrix(object.rotation, grip.up), grip.up);
    keep_center(object, before, grip);
  }

  [[nodiscard]] bool suits(const Light& light) const override { return schema::has_direction(light); }

  void drag_light(Light& light, Grip& grip, const Pointer& pointer) const override {
    light.direction = Grip::tidy(rotation_matrix(twist(grip, pointer), grip.up) * unit_vector(light.direction), 1);
  }

 private:
  static AxisAngle twist(Grip& grip, const Pointer& pointer) {
    constexpr double edge_on = 0.25;
    const Projector& view = pointer.canvas.view;
    const Vec3 axis = grip.rig.axes[grip.handle];
    const Vec2 center = pointer.canvas.place(grip.rig.center).value_or(grip.start);
    const double facing = glm::dot(axis, pointer.canvas.ray_at(center).direction);
    if (std::abs(facing) > edge_on) {
      const Vec2 a = grip.last - center;
      const Vec2 b = pointer.place - center;
      const double mirrored = glm::dot(glm::cross(view.right, view.up), view.forward) > 0 ? -1 : 1;
      grip.angle += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b)) * (facing > 0 ? mirrored : -mirrored);
    } else {  // It is pulled along, like a wheel.
      const Vec3 rim = glm::cross(axis, -view.forward);
      grip.angle += glm::dot(pointer.place - grip.last, Vec2(glm::dot(rim, view.right), -glm::dot(rim, view.up))) /
                    (Rig::lines * pointer.canvas.em);
    }
    return {axis, Grip::snapped(glm::degrees(grip.angle), grip.snaps ? 15 : 0.1)};
  }
};

class TurnTool : public HandleTool {
 public:
  TurnTool(Session& session, Studies& studies)
      : HandleTool(session, studies, {"Turn", Kind::handles, 'r', "Drag a ring. Hold Ctrl to snap."},
                   std::make_unique<TurnGizmo>()) {}
};

}  // namespace raydial::ui
