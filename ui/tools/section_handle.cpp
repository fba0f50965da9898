#include "tools/section_handle.hpp"

#include "facade/basics.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr double section_arrow_lines = 4.5;

struct SectionArrow {
  Vec3 center;  ///< The plane's nearest point to the middle of the scene.
  Vec3 normal;
  double length;
  Vec2 foot;
  Vec2 tip;

  [[nodiscard]] bool is_under(const Vec2& mouse, double em) const {
    return distance_to_segment(mouse, foot, tip) < 0.8 * em;
  }
};

std::optional<SectionArrow> section_arrow(const Canvas& canvas, const Document& document) {
  const std::optional<Section>& section = document.scene().world.section;
  if (!section) return std::nullopt;
  const Vec3 normal = unit_vector(section->normal);
  const Vec3 middle = document.layout().subject.center();
  const Vec3 center = middle + normal * glm::dot(section->point - middle, normal);
  const double length = canvas.world_length(center, section_arrow_lines);
  const auto foot = canvas.place(center);
  const auto tip = canvas.place(center + normal * length);
  return foot && tip ? std::optional(SectionArrow{center, normal, length, *foot, *tip}) : std::nullopt;
}

}  // namespace

void SectionHandle::draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const {
  const auto arrow = section_arrow(canvas, document);
  if (!arrow) return;
  const Bounds& subject = document.layout().subject;
  const auto half_side = [&](const Vec3& along) {
    return along * 1.08 * glm::dot(subject.high - subject.center(), glm::abs(along));
  };
  const Vec3 across =
      unit_vector(glm::cross(arrow->normal, std::abs(arrow->normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
  const Vec3 u = half_side(across);
  const Vec3 v = half_side(glm::cross(arrow->normal, across));
  const std::array corners{u + v, u - v, -u - v, v - u, u + v};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    canvas.stroke(arrow->center + corners.at(i - 1), arrow->center + corners.at(i), colors::accent, 0.8);
  }
  const ImU32 color = held_ || (mouse && arrow->is_under(*mouse, canvas.em)) ? colors::text : colors::accent;
  canvas.arrow(arrow->center, arrow->center + arrow->normal * arrow->length, color);
  canvas.dot(arrow->foot, 0.35, color);
  canvas.landmark("section handle", arrow->center);
}

bool SectionHandle::grab(const Canvas& canvas, const Document& document, const Vec2& mouse) {
  const auto arrow = section_arrow(canvas, document);
  if (!arrow || !arrow->is_under(mouse, canvas.em)) return false;
  // An arrow that points at the camera is pulled downwards.
  Vec2 along = arrow->tip - arrow->foot;
  if (glm::length(along) < canvas.em) along = {0, section_arrow_lines * canvas.em};
  held_ = {*document.scene().world.section, mouse, along * arrow->length / glm::dot(along, along)};
  return true;
}

void SectionHandle::drag(Editor& editor, const Vec2& mouse) const {
  if (!held_) return;
  Section section = held_->before;
  section.point += unit_vector(section.normal) *
                   rounded_like(glm::dot(mouse - held_->start, held_->gain), glm::length(held_->gain), 2);
  editor.edit([section](Scene& scene) { scene.world.section = section; });
}

}  // namespace raydial::ui
