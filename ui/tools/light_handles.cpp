#include "tools/light_handles.hpp"

#include "facade/basics.hpp"
#include "facade/schema.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

bool is_on_dot(const Canvas& canvas, const Vec3& point, const Vec2& mouse) {
  constexpr double reach_lines = 0.7;
  const auto at = canvas.place(point);
  return at && glm::distance(*at, mouse) < reach_lines * canvas.em;
}

}  // namespace

std::vector<LightHandles::Dot> LightHandles::dots_of(const Document& document) {
  if (document.selection.light() < 0) return {};
  const Light& light = document.scene().lights[document.selection.index];
  if (light.with_camera || !schema::has_position(light) || !schema::has_direction(light)) return {};
  const Bounds& subject = document.layout().subject;
  const Mat3 axes = area_axes(light, document.scene().world.up);
  const double reach = std::max(glm::dot(subject.center() - light.position, axes[2]), subject.radius() / 2);
  std::vector<Dot> dots{{"aim handle", light.position + axes[2] * reach, {}}};
  if (light.type != LightType::area) return dots;
  constexpr std::array names{"width handle", "height handle", "other width handle", "other height handle"};
  for (int i = 0; i < 4; ++i) {
    const int side = i % 2;
    dots.push_back({names.at(i), light.position + axes[side] * (light.size[side] * (i < 2 ? 0.5 : -0.5)), side});
  }
  return dots;
}

void LightHandles::draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const {
  for (const Dot& dot : dots_of(document)) {
    if (!dot.side) {
      canvas.dashed(document.scene().lights[document.selection.index].position, dot.point, colors::selection);
    }
    const auto at = canvas.place(dot.point);
    if (!at) continue;
    const bool is_pointed_at = mouse && !held_ && is_on_dot(canvas, dot.point, *mouse);
    const bool is_hot = is_pointed_at || (held_ && held_->dot.name == dot.name);
    canvas.dot(*at, 0.32, is_hot ? colors::text : colors::selection);
    canvas.landmark(dot.name, dot.point);
    if (is_pointed_at) canvas.tag(*mouse + Vec2(0, 2 * canvas.em), dot.side ? "Size" : "Aim", colors::text);
  }
}

bool LightHandles::grab(const Canvas& canvas, const Document& document, const Vec2& mouse) {
  for (const Dot& dot : dots_of(document)) {
    const Light& light = document.scene().lights[document.selection.index];
    // A dot that lies on the light's own marker gives way to it.
    if (!is_on_dot(canvas, dot.point, mouse) || is_on_dot(canvas, light.position, mouse)) continue;
    held_ = Held{document.selection.index, light, dot, mouse, Vec2(0)};
    if (!dot.side) return true;
    const Vec2 at = canvas.place(dot.point).value_or(mouse);
    const Vec2 arm = at - canvas.place(light.position).value_or(at - Vec2(canvas.em, 0));
    held_->gain = arm * (light.size[*dot.side] / std::max(glm::dot(arm, arm), 1.0));
    return true;
  }
  return false;
}

void LightHandles::drag(Session& session, const Canvas& canvas, const Vec2& mouse) const {
  if (!held_) return;
  Light light = held_->before;
  if (held_->dot.side) {
    constexpr double least_factor = 0.02;
    double& size = light.size[*held_->dot.side];
    size = rounded_to_digits(std::max(size + glm::dot(mouse - held_->start, held_->gain), least_factor * size), 3);
  } else {
    // At what is under the mouse, or else as far away as the dot was.
    const Ray ray = canvas.ray_at(mouse);
    const auto seen = session.view.pick(ray);
    const Vec3 target = seen ? seen->point : ray.origin + ray.direction * glm::distance(ray.origin, held_->dot.point);
    if (target == light.position) return;
    light.direction = rounded_like(unit_vector(target - light.position), 1, 4);
  }
  session.editor.edit([index = held_->index, light](Scene& scene) { scene.lights.at(index) = light; });
}

}  // namespace raydial::ui
