#include "overlays/grid.hpp"

#include "studies/measurer.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

/// The largest of 1, 2 and 5 times a power of ten that is no longer than this.
double round_length_within(double length) {
  const double power = std::pow(10.0, std::floor(std::log10(length)));
  return power * (length >= 5 * power ? 5 : length >= 2 * power ? 2 : 1);
}

/// Leaves out the stretches where `is_covered(place)`.
void draw_uncovered(const Canvas& canvas, const Vec3& from, const Vec3& to, ImU32 color, const auto& is_covered) {
  const auto ends = canvas.clip(from, to);
  if (!ends) return;
  const int steps = 1 + static_cast<int>(glm::distance(ends->first, ends->second) / 2);
  const auto at = [&](int step) { return glm::mix(ends->first, ends->second, static_cast<double>(step) / steps); };
  for (int step = 0, first = 0; step <= steps + 1; ++step) {
    if (step <= steps && !is_covered(at(step))) continue;
    if (step - 1 > first) canvas.segment(at(first), at(step - 1), color, 0.55);
    first = step + 1;
  }
}

}  // namespace

Raster<int> Grid::trace(Inspector& inspector, const Subject& subject, const Progress& /*progress*/) {
  const int shrink = subject.at_rest ? 1 : 4;
  const Size size{std::max(subject.sight.size.width / shrink, 1), std::max(subject.sight.size.height / shrink, 1)};
  return inspector.object_map(subject.scene, subject.sight, size, {0, 0, size});
}

void Grid::draw(const Canvas& canvas, const Document& document, const Subject& subject) {
  query_.ask(subject);
  const Raster<int>* objects = query_.answer();
  if (objects == nullptr) return;
  const Bounds& bounds = document.layout().subject;
  const Mat3 axes = from_y_up(document.scene().world.up);
  const double step = round_length_within(bounds.radius() / 3);
  const int half = static_cast<int>(std::ceil(1.4 * bounds.radius() / step));
  const Vec3 center = glm::mix(glm::round(bounds.center() / step) * step, bounds.low, axes[1]);
  // All that stands on the ground is in front of it, seen from above. A floor is no part of that.
  const bool is_above = glm::dot(canvas.view.position - center, axes[1]) > 0;
  const auto& placements = document.layout().placements;
  const auto is_covered = [&](const Vec2& place) {
    const Vec2 size(objects->size.width, objects->size.height);
    const glm::ivec2 pixel =
        glm::clamp((place - canvas.area().corner) / canvas.area().size * size, Vec2(0), size - 1.0);
    const int object = objects->at(pixel.x, pixel.y);
    return is_above && object >= 0 && object < std::ssize(placements) && !placements[object].bounds.empty() &&
           placements[object].bounds.radius() < 2 * bounds.radius();
  };
  for (int line = -half; line <= half; ++line) {
    for (const auto& [along, across] : {std::pair(axes[0], axes[2]), {axes[2], axes[0]}}) {
      const Vec3 middle = center + across * (line * step);
      draw_uncovered(canvas, middle - along * (half * step), middle + along * (half * step),
                     IM_COL32(110, 118, 134, 190), is_covered);
    }
  }
  canvas.tag(canvas.area().corner + Vec2(12 * canvas.em, canvas.area().size.y - 1.4 * canvas.em),
             "One square is " + length_text(step) + unit_suffix(document), colors::text);
}

}  // namespace raydial::ui
