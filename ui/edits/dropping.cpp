#include "edits/dropping.hpp"

#include <fmt/format.h>

#include <raydial/inspect.hpp>

#include "document/selection.hpp"
#include "edits/combining.hpp"
#include "edits/lists.hpp"
#include "facade/basics.hpp"

namespace raydial::ui {
namespace {

constexpr std::size_t most_dropped = 100;

/// One object over the rest of its scene, felt along a grid of upright lines.
class Faller {
 public:
  Faller(const Document& document, int object, Inspector& inspector)
      : inspector_(inspector), axes_(from_y_up(document.scene().world.up)), up_(axes_[1]) {
    const Scene& scene = document.scene();
    Scene alone = operand_alone(scene, document.layout().placements, object);
    alone.materials = scene.materials;
    alone.assets = scene.assets;
    if (const auto extent = measure(alone).bounds) bounds_ = {extent->min, extent->max};
    own_ = inspector.prepare(std::move(alone));
    Scene rest{.world = {.up = scene.world.up},
               .materials = scene.materials,
               .objects = scene.objects,
               .assets = scene.assets};
    rest.objects[object].visible = false;
    for (const placement::Placement& other : placement::place_objects(rest)) {
      if (other.visible) others_.add(other.bounds);
    }
    rest_ = inspector.prepare(std::move(rest));
  }

  /// Below 0 if it must rise.
  double fall() {
    if (bounds_.empty()) return 0;
    // A flat thing stays a hair above, or the floor would show through it.
    const double hair = level(bounds_.high - bounds_.low) < 1e-6 * bounds_.radius() ? bounds_.radius() / 500 : 0;
    for (const bool from_top : {false, true}) {
      if (const auto found = least_gap(from_top)) return *found - hair;
    }
    return level(bounds_.low) - (others_.empty() ? 0 : level(others_.low));
  }

 private:
  [[nodiscard]] double level(const Vec3& point) const { return glm::dot(point, up_); }

  std::optional<double> hit_level(const Traceable& scene, const Vec3& line, double from, double sign) {
    const auto hit = inspector_.pick(scene, line + up_ * (from - level(line)), up_ * sign);
    return hit ? std::optional(level(hit->point)) : std::nullopt;
  }

  /// It looks for support from the middle of its own thickness, so that it does not climb onto what lies on it. One
  /// that is deeply sunk finds its floor only from its top.
  std::optional<double> least_gap(bool from_top) {
    constexpr int side = 49;  // It is odd, so that a line goes through the lowest point of anything round.
    constexpr double endless = std::numeric_limits<double>::infinity();
    const double low = level(bounds_.low);
    const double high = level(bounds_.high);
    const double margin = bounds_.radius() / 100;
    double gap = endless;
    double lowest_support = endless;
    for (int i = 0; i < side * side; ++i) {
      const Vec2 place = (Vec2(glm::ivec2(i % side, i / side)) + 0.5) / static_cast<double>(side) - 0.5;
      const Vec3 line = bounds_.center() + axes_ * Vec3(place.x, 0, place.y) * (bounds_.high - bounds_.low);
      const auto top = hit_level(own_, line, high + margin, -1);
      const auto underside = hit_level(own_, line, low - margin, 1);
      if (!top && !underside && i != side * side / 2) continue;
      const double bottom = underside.value_or(top.value_or(high));
      const double start = from_top ? high : (bottom + top.value_or(bottom)) / 2;
      if (const auto support = hit_level(rest_, line, start + margin, -1)) {
        gap = std::min(gap, bottom - *support);
        lowest_support = std::min(lowest_support, *support);
      }
    }
    // The lines may miss a thin leg or a corner, but on a level floor its lowest point is all that counts.
    return gap < endless ? std::optional(std::min(gap, low - lowest_support)) : std::nullopt;
  }

  Inspector& inspector_;
  Mat3 axes_;
  Vec3 up_;
  Bounds bounds_;
  Bounds others_;
  Traceable own_;
  Traceable rest_;
};

}  // namespace

void drop_selection(Document& document, const Hardware& hardware) {
  // An operand has no surface but as a part of its solid.
  Selection wholes = document.selection;
  const auto whole_of = [&](int object) {
    return is_operand(document.layout().placements, object) ? document.layout().placements[object].solid : object;
  };
  if (wholes.object() >= 0) wholes.index = whole_of(wholes.index);
  for (int& other : wholes.others) other = whole_of(other);
  const std::vector<int> roots = selected_roots(document, wholes);
  if (roots.size() > most_dropped) throw Error(fmt::format("at most {} objects can be dropped at once", most_dropped));

  const Vec3 up = up_axis(document.scene().world.up);
  std::vector<std::pair<double, int>> by_height;
  for (const int root : roots) {
    const Bounds bounds = selection_bounds(document, {Selection::Kind::object, root});
    if (!bounds.empty()) by_height.emplace_back(glm::dot(bounds.low, up), root);
  }
  std::ranges::sort(by_height);
  Inspector inspector(hardware);
  for (std::size_t i = 0; i < by_height.size(); ++i) {
    if (document.progress) document.progress(static_cast<double>(i) / static_cast<double>(by_height.size()));
    const int object = by_height[i].second;
    const double size = selection_bounds(document, {Selection::Kind::object, object}).radius();
    const Vec3 move = rounded_like(up * -Faller(document, object, inspector).fall(), std::max(size, 1e-12), 5);
    const Vec3 local = glm::inverse(parent_axes(document, object)) * move;
    if (move == Vec3(0)) continue;
    document.edit(
        [&](Scene& scene) { scene.objects[object].position = without_noise(scene.objects[object].position + local); });
  }
}

}  // namespace raydial::ui
