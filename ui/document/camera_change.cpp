#include "document/camera_change.hpp"

#include "facade/schema.hpp"

namespace raydial::ui {

bool same_pose(const Camera& a, const Camera& b) {
  return a.position == b.position && a.yaw == b.yaw && a.pitch == b.pitch && a.roll == b.roll && a.look_at == b.look_at;
}

Camera with_change(Camera camera, const Camera& before, const Camera& after) {
  if (!same_pose(before, after)) return after;
  for (const auto& property : schema::properties<Camera>()) {
    if (const schema::Value value = property.get(after); value != property.get(before)) property.set(camera, value);
  }
  return camera;
}

}  // namespace raydial::ui
