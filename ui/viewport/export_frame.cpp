#include "viewport/export_frame.hpp"

#include <fmt/format.h>

#include "widgets/theme.hpp"

namespace raydial::ui {

Area export_frame_in(const Area& room, Size exported) {
  const Vec2 shape(exported.width, exported.height);
  const Vec2 scales = (room.size - 2.0 * em(0.7F)) / shape;
  const Vec2 size = glm::max(glm::round(shape * std::min(scales.x, scales.y)), 1.0);
  return {room.corner + glm::floor((room.size - size) / 2.0), size};
}

void draw_export_frame(const Canvas& canvas, Size exported) {
  constexpr ImU32 guide = IM_COL32(255, 255, 255, 60);
  const Area& area = canvas.area();
  for (const double share : {1 / 3.0, 2 / 3.0}) {
    const Vec2 at = glm::floor(area.size * share);
    canvas.box({area.corner + Vec2(at.x, 0), {1, area.size.y}}, guide);
    canvas.box({area.corner + Vec2(0, at.y), {area.size.x, 1}}, guide);
  }
  canvas.tag(area.corner + Vec2(area.size.x / 2, canvas.em), fmt::format("{}×{}", exported.width, exported.height),
             colors::text);
}

}  // namespace raydial::ui
