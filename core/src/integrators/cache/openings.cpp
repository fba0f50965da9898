#include "integrators/cache/openings.hpp"

#include <tuple>

#include "integrators/cache/histogram.hpp"

namespace raydial::inline integrators {
namespace {

/// It leaves out the few points that lie beyond the walls, and is just wide enough to hold the walls themselves.
Box box_of_most(std::span<const Float3> points) {
  constexpr std::size_t outliers_one_in = 40;
  constexpr float margin = 0.01F;
  std::array<float, 3> low{};
  std::array<float, 3> high{};
  std::vector<float> along(points.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(points, along.begin(), [&](Float3 point) { return point[axis]; });
    const auto ranked = [&](std::size_t rank) {
      std::ranges::nth_element(along, along.begin() + static_cast<std::ptrdiff_t>(rank));
      return along[rank];
    };
    low[axis] = ranked(points.size() / outliers_one_in);
    high[axis] = ranked(points.size() - 1 - points.size() / outliers_one_in);
  }
  const Box tight{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
  const Float3 wider = splat3(margin * largest(tight.high - tight.low));
  return {tight.low - wider, tight.high + wider};
}

int cell_of_exit(const Box& box, const Escape& escape) {
  int axis = 0;
  float nearest = infinity;
  for (int a = 0; a < 3; ++a) {
    const float distance =
        ((escape.direction[a] > 0 ? box.high[a] : box.low[a]) - escape.origin[a]) / escape.direction[a];
    if (distance > 0 && distance < nearest) std::tie(axis, nearest) = std::pair(a, distance);
  }
  const auto step = [&](int a) {
    const float share = (escape.origin[a] + nearest * escape.direction[a] - box.low[a]) / (box.high[a] - box.low[a]);
    return share > 0 ? static_cast<int>(std::min(share, 0.9999F) * Openings::side) : 0;
  };
  const int face = 2 * axis + (escape.direction[axis] > 0 ? 1 : 0);
  return (face * Openings::side + step((axis + 2) % 3)) * Openings::side + step((axis + 1) % 3);
}

}  // namespace

Openings find_openings(std::span<const Float3> points, std::span<const Escape> escapes) {
  constexpr int face_cells = Openings::side * Openings::side;
  constexpr float fewest_escapes = 16;
  if (points.empty()) return {};
  Openings openings{box_of_most(points)};
  std::vector<float> counts(Openings::cells);
  for (const Escape& escape : escapes) {
    if (openings.box.overlaps(Box::around(escape.origin, 0))) ++counts[cell_of_exit(openings.box, escape)];
  }
  const Float3 size = openings.box.high - openings.box.low;
  if (sum_of(counts) < fewest_escapes || !(size.x * size.y * size.z > 0)) return {};
  std::vector<float> weights(Openings::cells);
  for (std::size_t first = 0; first < counts.size(); first += face_cells) {
    spread(std::span(counts).subspan(first), Openings::side, std::span(weights).subspan(first));
  }
  openings.draws.resize(Openings::entries);
  openings.pdfs.resize(Openings::cells);
  list_by_weight(weights, Openings::side, openings.draws, openings.pdfs);
  for (int cell = 0; cell < Openings::cells; ++cell) {
    const int axis = cell / face_cells / 2;
    openings.pdfs[cell] *= face_cells / (size[(axis + 1) % 3] * size[(axis + 2) % 3]);
  }
  return openings;
}

}  // namespace raydial::inline integrators
