#include "overlays/outline.hpp"

#include "document/selection.hpp"
#include "edits/combining.hpp"
#include "facade/scene.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr std::size_t most_runs = 12'000;  // A draw list has 16-bit indices.

/// The pixels that the chosen objects could cover.
std::optional<Region> reach_of(const Scene& scene, std::span<const placement::Placement> placements,
                               const std::vector<bool>& chosen, const Projector& view, Size size) {
  const Vec2 whole(size.width, size.height);
  Vec2 low = whole;
  Vec2 high(0);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Bounds& bounds = placements[i].bounds;
    if (!chosen[i] || is_group(scene.objects[i].shape)) continue;
    for (int corner = 0; corner < 8; ++corner) {
      const auto pixel = bounds.empty() ? std::nullopt : view.project(bounds.corner(corner));
      low = glm::min(low, pixel.value_or(Vec2(0)) - 3.0);
      high = glm::max(high, pixel.value_or(whole) + 3.0);
    }
  }
  const glm::ivec2 first = glm::clamp(low, Vec2(0), whole);
  const glm::ivec2 last = glm::clamp(high, Vec2(0), whole);
  if (first.x >= last.x || first.y >= last.y) return std::nullopt;
  return Region{first.x, first.y, {last.x - first.x, last.y - first.y}};
}

}  // namespace

Outline::Traced Outline::trace(Inspector& inspector, const Subject& subject, const Progress& /*progress*/) {
  const std::vector<placement::Placement>& placements = subject.layout->placements;
  // An operand may show only as a hole, or not at all, so its whole shape is outlined.
  if (is_operand(placements, subject.object) && subject.others.empty()) {
    // The scene on show may be an edit behind the layout.
    const std::vector<placement::Placement> shown = placement::place_objects(subject.scene.scene());
    if (!is_operand(shown, subject.object)) return {subject.object, subject.sight.size, {}};
    Subject whole = subject;
    whole.scene = inspector.prepare(operand_alone(subject.scene.scene(), shown, subject.object));
    const std::vector<placement::Placement> own = placement::place_objects(whole.scene.scene());
    return trace_edges(inspector, whole, own, std::vector<bool>(own.size(), true));
  }
  std::vector<int> objects = subject.others;
  objects.push_back(subject.object);
  std::vector<bool> chosen =
      subject.part >= 0 ? std::vector<bool>(placements.size()) : with_descendants(placements, objects);
  chosen[subject.object] = true;
  return trace_edges(inspector, subject, placements, chosen);
}

Outline::Traced Outline::trace_edges(Inspector& inspector, const Subject& subject,
                                     std::span<const placement::Placement> placements,
                                     const std::vector<bool>& chosen) {
  const Scene& scene = subject.scene.scene();
  const int shrink = subject.at_rest ? 1 : 2 + subject.sight.size.height / 1400;
  Traced traced{subject.object,
                {std::max(subject.sight.size.width / shrink, 1), std::max(subject.sight.size.height / shrink, 1)},
                {}};
  const auto region =
      reach_of(scene, placements, chosen, {subject.sight.camera, scene.world, traced.size}, traced.size);
  if (!region) return traced;
  const Raster<int> objects = inspector.object_map(subject.scene, subject.sight, traced.size, *region, subject.part);
  const auto is_chosen = [&](int x, int y) {
    const int object = objects.at(std::clamp(x, 0, objects.size.width - 1), std::clamp(y, 0, objects.size.height - 1));
    return object >= 0 && chosen[object];
  };
  for (int y = 0; y < objects.size.height && traced.runs.size() < most_runs; ++y) {
    for (int x = 0, run = 0; x <= objects.size.width; ++x) {
      const bool own = is_chosen(x, y);
      // At full size both sides of the edge are drawn, which makes the line as thick as in a preview.
      const bool on_edge =
          x < objects.size.width && (own != is_chosen(x + 1, y) || own != is_chosen(x, y + 1) ||
                                     (subject.at_rest && (own != is_chosen(x - 1, y) || own != is_chosen(x, y - 1))));
      if (!on_edge && run > 0) traced.runs.push_back({region->x + x - run, region->y + y, {run, 1}});
      run = on_edge ? run + 1 : 0;
    }
  }
  return traced;
}

void Outline::draw(const Canvas& canvas, const Subject& subject) {
  query_.ask(subject);
  const Traced* traced = query_.answer();
  if (traced == nullptr || traced->object != subject.object) return;
  const Area& area = canvas.area();
  const Vec2 scale = area.size / Vec2(traced->size.width, traced->size.height);
  for (const Region& run : traced->runs) {
    canvas.box({area.corner + Vec2(run.x, run.y) * scale, Vec2(run.size.width, 1) * scale}, colors::selection);
  }
}

}  // namespace raydial::ui
