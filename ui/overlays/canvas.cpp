#include "overlays/canvas.hpp"

#include <algorithm>
#include <utility>

#include "widgets/toolkit.hpp"

namespace raydial::ui {
namespace {

constexpr ImU32 halo = IM_COL32(0, 0, 0, 110);  // Keeps a line in sight on any background.

}  // namespace

double distance_to_segment(const Vec2& point, const Vec2& a, const Vec2& b) {
  const double along = std::clamp(glm::dot(point - a, b - a) / (glm::dot(b - a, b - a) + 1e-12), 0.0, 1.0);
  return glm::distance(point, glm::mix(a, b, along));
}

Canvas::Canvas(ImDrawList& list, const Projector& projector, Area area)
    : view(projector),
      em(ImGui::GetFontSize()),
      list_(list),
      area_(area),
      pixels_per_unit_(2 * projector.center.x / area.size.x) {}

std::optional<Vec2> Canvas::place(const Vec3& point) const {
  const auto pixel = view.project(point);
  if (!pixel || !(glm::length(*pixel) < 1e12)) return std::nullopt;
  return area_.corner + *pixel / pixels_per_unit_;
}

std::optional<std::pair<Vec2, Vec2>> Canvas::clip(Vec3 from, Vec3 to) const {
  if (view.perspective) {
    const double near = 1e-4 * std::max(view.depth(from), view.depth(to));
    const auto pull_in = [&](Vec3& end, const Vec3& other) {
      if (view.depth(end) < near) {
        end = glm::mix(end, other, (near - view.depth(end)) / (view.depth(other) - view.depth(end)));
      }
    };
    if (!(near > 0)) return std::nullopt;
    pull_in(from, to);
    pull_in(to, from);
  }
  const auto a = place(from);
  const auto b = place(to);
  if (!a || !b) return std::nullopt;
  double first = 0;
  double last = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double step = (*b)[axis] - (*a)[axis] + 1e-9;
    const double low = (area_.corner[axis] - em - (*a)[axis]) / step;
    const double high = (area_.corner[axis] + area_.size[axis] + em - (*a)[axis]) / step;
    first = std::max(first, std::min(low, high));
    last = std::min(last, std::max(low, high));
  }
  if (!(first < last)) return std::nullopt;
  return std::pair(glm::mix(*a, *b, first), glm::mix(*a, *b, last));
}

void Canvas::segment(const Vec2& from, const Vec2& to, ImU32 color, double weight) const {
  constexpr int most_vertices = 60'000;  // A draw list has 16-bit indices.
  if (list_.VtxBuffer.Size > most_vertices) return;
  list_.AddLine(im(from), im(to), color, static_cast<float>(weight * em / 9));
}

void Canvas::line(const Vec3& from, const Vec3& to, ImU32 color, double weight) const {
  if (const auto ends = clip(from, to)) {
    segment(ends->first, ends->second, halo, weight + 1);
    segment(ends->first, ends->second, color, weight);
  }
}

void Canvas::stroke(const Vec3& from, const Vec3& to, ImU32 color, double weight) const {
  if (const auto ends = clip(from, to)) segment(ends->first, ends->second, color, weight);
}

void Canvas::strokes(std::span<const std::array<Vec3, 2>> lines, ImU32 color, double weight) const {
  constexpr std::size_t most_drawn = 3000;
  constexpr double shortest = 3;
  for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / most_drawn) {
    const auto ends = clip(lines[i][0], lines[i][1]);
    if (!ends || ends->first == ends->second) continue;
    // A software renderer drops what is smaller than a pixel, and a curve of such lines would come out dotted.
    const Vec2 middle = (ends->first + ends->second) / 2.0;
    const Vec2 half = (ends->second - middle) * std::max(shortest / glm::distance(ends->first, ends->second), 1.0);
    segment(middle - half, middle + half, color, weight);
  }
}

void Canvas::hairline(const Vec3& from, const Vec3& to, ImU32 color) const {
  if (const auto ends = clip(from, to)) list_.AddLine(im(ends->first), im(ends->second), color);
}

void Canvas::quad(const std::array<Vec3, 4>& corners, ImU32 color) const {
  std::array<ImVec2, 4> places;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto at = place(corners[i]);
    if (!at || glm::length(*at - area_.corner) > 3 * glm::length(area_.size)) return;
    places[i] = im(*at);
  }
  // Smoothed edges would leave seams between neighbours.
  const ImDrawListFlags flags = std::exchange(list_.Flags, list_.Flags & ~ImDrawListFlags_AntiAliasedFill);
  list_.AddConvexPolyFilled(places.data(), static_cast<int>(places.size()), color);
  list_.Flags = flags;
}

void Canvas::box(const Area& box, ImU32 color) const {
  list_.AddRectFilled(im(box.corner), im(box.corner + box.size), color);
}

void Canvas::dashed(const Vec3& from, const Vec3& to, ImU32 color) const {
  const auto ends = clip(from, to);
  if (!ends) return;
  const auto [a, b] = *ends;
  const int dashes = 1 + static_cast<int>(glm::distance(a, b) / (0.8 * em));
  for (int i = 0; i < dashes; ++i) {
    segment(glm::mix(a, b, static_cast<double>(i) / dashes), glm::mix(a, b, (i + 0.55) / dashes), color);
  }
}

void Canvas::arrow(const Vec3& from, const Vec3& to, ImU32 color, std::string_view label) const {
  const auto ends = clip(from, to);
  if (!ends) return;
  const auto [a, b] = *ends;
  const double length = glm::distance(a, b);
  const Vec2 along = length > 1 ? (b - a) / length : Vec2(0, -1);
  if (length > 0.8 * em) {
    const Vec2 base = b - along * (0.8 * em);
    const Vec2 side = Vec2(-along.y, along.x) * (0.3 * em);
    segment(a, base, halo, 2.4);
    segment(a, base, color, 1.4);
    list_.AddTriangleFilled(im(b), im(base + side), im(base - side), color);
  }
  if (!label.empty()) tag(b + along * (0.8 * em), label, color);
}

void Canvas::dot(const Vec2& at, double radius, ImU32 color) const {
  if (glm::length(at - area_.corner) > 2 * glm::length(area_.size)) return;
  list_.AddCircleFilled(im(at), static_cast<float>((radius + 0.1) * em), IM_COL32(0, 0, 0, 170));
  list_.AddCircleFilled(im(at), static_cast<float>(radius * em), color);
}

void Canvas::landmark(std::string_view name, const Vec3& point) const {
  if (const auto at = place(point)) landmarks().note(name, {*at, Vec2(0)});
}

void Canvas::tag(const Vec2& at, std::string_view text, ImU32 color) const {
  if (glm::length(at - area_.corner) > 2 * glm::length(area_.size)) return;
  Toolkit::current().fonts.note(text);
  const Vec2 size = vec(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
  const Vec2 corner = glm::floor(at - size / 2.0);
  landmarks().note(text, {corner, size});
  const Vec2 pad = glm::round(Vec2(0.25, 0.05) * em);
  list_.AddRectFilled(im(corner - pad), im(corner + size + pad), IM_COL32(18, 20, 24, 200));
  list_.AddText(im(corner), color, text.data(), text.data() + text.size());
}

}  // namespace raydial::ui
