#include "overlays/axis_marker.hpp"

#include <algorithm>

#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

struct AxisEnd {
  int axis;
  Vec3 direction;
  Vec2 place;
};

Vec2 marker_center(const Canvas& canvas) {
  return canvas.area().corner + Vec2(3.2 * canvas.em, canvas.area().size.y - 3.2 * canvas.em);
}

/// From the furthest to the nearest.
std::vector<AxisEnd> axis_ends(const Canvas& canvas) {
  std::vector<AxisEnd> ends;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 arm = Vec2(canvas.view.right[axis], -canvas.view.up[axis]) * (2 * canvas.em);
    for (const double side : {1, -1}) ends.push_back({axis, side * Mat3(1)[axis], marker_center(canvas) + side * arm});
  }
  std::ranges::sort(ends, std::greater(),
                    [&](const AxisEnd& end) { return glm::dot(canvas.view.forward, end.direction); });
  return ends;
}

std::optional<AxisEnd> axis_end_at(const Canvas& canvas, const Vec2& mouse) {
  std::optional<AxisEnd> nearest;
  for (const AxisEnd& end : axis_ends(canvas)) {
    if (glm::distance(end.place, mouse) < 0.7 * canvas.em) nearest = end;
  }
  return nearest;
}

}  // namespace

void draw_axis_marker(const Canvas& canvas, const std::optional<Vec2>& mouse) {
  const auto hot = mouse ? axis_end_at(canvas, *mouse) : std::nullopt;
  for (const AxisEnd& end : axis_ends(canvas)) {
    const ImU32 color = hot && hot->direction == end.direction ? colors::text : colors::axes.at(end.axis);
    if (end.direction[end.axis] < 0) {
      // Seen end on, the dot would cover the letter.
      if (glm::distance(end.place, marker_center(canvas)) > 0.3 * canvas.em) canvas.dot(end.place, 0.18, color);
      continue;
    }
    canvas.segment(marker_center(canvas), end.place, colors::axes.at(end.axis), 1.2);
    canvas.tag(end.place, std::string_view("XYZ").substr(end.axis, 1), color);
  }
  if (hot) canvas.tag(marker_center(canvas) + Vec2(0.6, -3.6) * canvas.em, "Look from here", colors::text);
}

std::optional<Vec3> axis_marker_sight(const Canvas& canvas, const Vec2& mouse) {
  const auto end = axis_end_at(canvas, mouse);
  if (!end) return std::nullopt;
  return glm::dot(canvas.view.forward, end->direction) < -0.9999 ? end->direction : -end->direction;
}

}  // namespace raydial::ui
