#include "tools/snap_stops.hpp"

#include "document/selection.hpp"

namespace raydial::ui {

SnapStops::SnapStops(const Document& document) {
  constexpr std::size_t most_neighbours = 12;
  const Bounds own = selection_bounds(document, whole_objects(document.selection));
  if (own.empty()) return;
  const std::vector<placement::Placement>& placements = document.layout().placements;
  const std::vector<bool> moves = with_descendants(placements, selected_objects(document.selection));
  std::vector<Bounds> others;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const placement::Placement& other = placements[i];
    if (moves[i] || !other.visible) continue;
    if (!other.bounds.empty()) others.push_back(other.bounds);
    if (document.scene().objects[i].shape != Shape::plane) continue;
    const Vec3 normal = unit_vector(Mat3(other.to_world) * up_axis(document.scene().world.up));
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(normal[axis]) < 1 - 1e-9) continue;
      for (const Vec3& face : {own.low, own.high}) moves_.at(axis).push_back(other.to_world[3][axis] - face[axis]);
    }
  }
  // With all of a crowded scene there would be a stop everywhere.
  const auto gap = [&](const Bounds& other) {
    return glm::length(glm::max(glm::max(other.low - own.high, own.low - other.high), 0.0));
  };
  std::vector<Bounds> neighbours(std::min(others.size(), most_neighbours));
  std::ranges::partial_sort_copy(others, neighbours, {}, gap, gap);
  for (const Bounds& other : neighbours) {
    for (const Vec3& move : {other.low - own.high, other.high - own.low, other.low - own.low, other.high - own.high,
                             other.center() - own.center()}) {
      for (int axis = 0; axis < 3; ++axis) moves_.at(axis).push_back(move[axis]);
    }
  }
}

std::optional<double> SnapStops::nearest(int axis, double wanted, double reach) const {
  const auto miss = [&](double move) { return std::abs(move - wanted); };
  const auto found = std::ranges::min_element(moves_.at(axis), {}, miss);
  return found != moves_.at(axis).end() && miss(*found) <= reach ? std::optional(*found) : std::nullopt;
}

}  // namespace raydial::ui
