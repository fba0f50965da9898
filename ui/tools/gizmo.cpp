#include "tools/gizmo.hpp"

#include "facade/basics.hpp"

namespace raydial::ui {

Vec3 Grip::tidy(const Vec3& value, double length) { return rounded_like(value, length, 4); }

Vec3 Grip::travel(const Pointer& pointer) const {
  // The mouse moves over the plane through the handle that faces the camera best.
  const Canvas& canvas = pointer.canvas;
  const Vec3 axis = handle == Rig::middle ? Vec3(0) : rig.axes[handle];
  const Vec3 sight = handle == Rig::middle ? canvas.view.forward : canvas.ray_at(start).direction;
  const Vec3 normal = sight - axis * glm::dot(sight, axis);
  const auto on_plane = [&](const Vec2& at) {
    const Ray ray = canvas.ray_at(at);
    return ray.origin + ray.direction * (glm::dot(rig.center - ray.origin, normal) /
                                         std::max(glm::dot(ray.direction, normal), 1e-3));
  };
  const Vec3 move = on_plane(pointer.place) - on_plane(start);
  return handle == Rig::middle ? move : axis * glm::dot(move, axis);
}

void Gizmo::keep_center(Object& changed, const Object& before, const Grip& grip) {
  const Vec3 arm = glm::inverse(grip.parent) * (grip.rig.center - grip.origin);
  if (arm == Vec3(0)) return;
  changed.position +=
      arm - Mat3(local_matrix(changed, grip.up)) * (glm::inverse(Mat3(local_matrix(before, grip.up))) * arm);
}

}  // namespace raydial::ui
