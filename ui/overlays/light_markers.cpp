#include "overlays/light_markers.hpp"

#include <numbers>
#include "edits/lists.hpp"
#include "facade/scene.hpp"
#include "facade/schema.hpp"
#include "widgets/landmarks.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

void draw_area_outline(const Canvas& canvas, const Light& light, Up up, ImU32 color) {
  const Mat3 axes = area_axes(light, up);
  const bool is_disk = light.shape == AreaShape::disk;
  const int corners = is_disk ? 32 : 4;
  const auto corner = [&](int i) {
    const double angle = 2 * std::numbers::pi * (i + 0.5) / corners;
    const Vec2 at = Vec2(std::cos(angle), std::sin(angle)) * light.size * (is_disk ? 0.5 : std::numbers::sqrt2 / 2);
    return light.position + axes * Vec3(at, 0);
  };
  for (int i = 0; i < corners; ++i) canvas.line(corner(i), corner(i + 1), color, 0.8);
}

void draw_marker(const Canvas& canvas, const Light& light, const Vec3& position, bool selected) {
  const auto at = canvas.place(position);
  if (!at) return;
  const Color tint = light.color / std::max({light.color.r, light.color.g, light.color.b, 1e-9});
  const ImU32 color = packed(glm::mix(tint, Color(1), 0.35));
  if (schema::has_direction(light)) {
    canvas.arrow(position, position + unit_vector(light.direction) * canvas.world_length(position, 3), color);
  }
  for (int i = 0; i < 8; ++i) {
    const Vec2 spoke = Vec2(std::cos(i * std::numbers::pi / 4), std::sin(i * std::numbers::pi / 4)) * canvas.em;
    canvas.segment(*at + 0.55 * spoke, *at + 0.85 * spoke, selected ? colors::selection : color);
  }
  canvas.dot(*at, 0.33, color);
}

}  // namespace

int marker_at(const Canvas& canvas, const Document& document, const Vec2& mouse) {
  const auto& lights = document.scene().lights;
  for (int i = 0; i < std::ssize(lights); ++i) {
    const auto position = marker_position(lights[i], document.layout().subject);
    const auto at = position ? canvas.place(*position) : std::nullopt;
    if (at && glm::distance(*at, mouse) < 0.9 * canvas.em) return i;
  }
  return -1;
}

void draw_light_markers(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) {
  const Scene& scene = document.scene();
  const int pointed = mouse ? marker_at(canvas, document, *mouse) : -1;
  for (int i = 0; i < std::ssize(scene.lights); ++i) {
    const auto position = marker_position(scene.lights[i], document.layout().subject);
    if (!position) continue;
    if (scene.lights[i].type == LightType::area && (document.selection.light() == i || i == pointed)) {
      draw_area_outline(canvas, scene.lights[i], scene.world.up, colors::selection);
    }
    draw_marker(canvas, scene.lights[i], *position, document.selection.light() == i);
    canvas.landmark("light " + std::to_string(i), *position);
    if (i == pointed) canvas.tag(*mouse + Vec2(0, 2 * canvas.em), light_names(scene)[i], colors::text);
  }
}

}  // namespace raydial::ui
