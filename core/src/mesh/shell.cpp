#include "mesh/shell.hpp"

#include <algorithm>
#include <glm/ext/vector_uint3_sized.hpp>
#include <numeric>
#include <span>

namespace raydial {
namespace {

/// Makes faces name the same point wherever theirs share a cell of a fine grid, and drops those that collapse.
void weld_on_grid(Triangles& triangles, const Bounds& bounds) {
  constexpr int cell_bits = 21;
  const Vec3 size = bounds.high - bounds.low;
  // A power of two, so that round numbers lie in the middles of cells.
  const double cell = std::exp2(std::ceil(std::log2(std::max({size.x, size.y, size.z, 1e-30}))) - (cell_bits - 1));
  const Vec3 first = glm::round(bounds.low / cell);
  std::vector<std::pair<std::uint64_t, unsigned>> cells;
  cells.reserve(triangles.points.size());
  for (const Vec3& point : triangles.points) {
    const glm::u64vec3 at = glm::round(point / cell) - first;
    cells.emplace_back(((at.x << cell_bits | at.y) << cell_bits) | at.z, static_cast<unsigned>(cells.size()));
  }
  std::ranges::sort(cells);
  std::vector<unsigned> welded(cells.size());
  for (std::size_t i = 0, leader = 0; i < cells.size(); ++i) {
    if (cells[i].first != cells[leader].first) leader = i;
    welded[cells[i].second] = cells[leader].second;
  }
  for (glm::uvec3& face : triangles.faces) face = {welded[face.x], welded[face.y], welded[face.z]};
  std::erase_if(triangles.faces, [](const glm::uvec3& f) { return f.x == f.y || f.y == f.z || f.z == f.x; });
}

/// One face's use of an edge, kept under the edge's lower point.
struct EdgeUse {
  unsigned higher = 0;
  unsigned face : 31 = 0;
  bool rises : 1 = false;
};

/// Calls `visit(lower point, uses)` for each edge.
void for_each_edge(const Triangles& triangles, const auto& visit) {
  const auto for_each_use = [&](const auto& take) {
    for (unsigned face = 0; face < triangles.faces.size(); ++face) {
      for (int corner = 0; corner < 3; ++corner) {
        const unsigned from = triangles.faces[face][corner];
        const unsigned to = triangles.faces[face][(corner + 1) % 3];
        take(std::min(from, to), EdgeUse{std::max(from, to), face, from < to});
      }
    }
  };
  std::vector<std::ptrdiff_t> starts(triangles.points.size() + 1);
  for_each_use([&](unsigned lower, EdgeUse /*use*/) { ++starts[lower]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<EdgeUse> uses(3 * triangles.faces.size());
  for_each_use([&](unsigned lower, EdgeUse use) { uses[--starts[lower]] = use; });
  for (unsigned lower = 0; lower < triangles.points.size(); ++lower) {
    const auto end = uses.begin() + starts[lower + 1];
    std::ranges::sort(uses.begin() + starts[lower], end, {}, &EdgeUse::higher);
    for (auto first = uses.begin() + starts[lower], next = first; first != end; first = next) {
      while (next != end && next->higher == first->higher) ++next;
      visit(lower, std::span<const EdgeUse>(first, next));
    }
  }
}

/// Sets of connected faces, each of which knows whether it is wound against its set's first: union-find with parity.
class Windings {
 public:
  explicit Windings(std::size_t faces) : parents_(faces), against_parent_(faces) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::pair<unsigned, bool> root_of(unsigned face) {
    bool against = false;
    for (; parents_[face] != face; face = parents_[face]) {
      against_parent_[face] = against_parent_[face] != against_parent_[parents_[face]];
      parents_[face] = parents_[parents_[face]];
      against = against != against_parent_[face];
    }
    return {face, against};
  }

  /// Neighbours that are wound alike run along their edge in opposite directions.
  void join(EdgeUse a, EdgeUse b) {
    const auto [root_a, against_a] = root_of(a.face);
    const auto [root_b, against_b] = root_of(b.face);
    if (root_a == root_b) return;
    parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
    against_parent_[std::max(root_a, root_b)] = (against_a != against_b) != (a.rises == b.rises);
  }

 private:
  std::vector<unsigned> parents_;
  std::vector<bool> against_parent_;
};

/// The sum of the tetrahedra between `apex` and each face. Each set faces the way that most of its faces do, so that a
/// hollow is taken off.
double enclosed_volume(const Triangles& triangles, Windings& windings, const Vec3& apex) {
  std::vector<int> votes(triangles.faces.size());
  for (unsigned face = 0; face < votes.size(); ++face) {
    const auto [root, against] = windings.root_of(face);
    votes[root] += against ? -1 : 1;
  }
  double sum = 0;
  for (unsigned face = 0; face < votes.size(); ++face) {
    const auto [root, against] = windings.root_of(face);
    const auto corner = [&](int i) { return triangles.points[triangles.faces[face][i]] - apex; };
    sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) * (against == (votes[root] < 0) ? 1 : -1);
  }
  return std::abs(sum) / 6;
}

}  // namespace

void Triangles::add(const Mesh& mesh, const Mat4& transform) {
  const auto first = static_cast<unsigned>(points.size());
  const bool mirrors = glm::determinant(Mat3(transform)) < 0;
  for (const glm::vec3& point : mesh.points) points.push_back(transform_point(transform, point));
  for (const glm::uvec3& face : mesh.faces) {
    faces.push_back(first + (mirrors ? glm::uvec3(face.x, face.z, face.y) : face));
  }
}

Shell shell_of(Triangles triangles) {
  Shell shell;
  if (triangles.faces.empty()) return shell;
  Bounds bounds;
  for (const Vec3& point : triangles.points) bounds.add(point);
  weld_on_grid(triangles, bounds);
  Windings windings(triangles.faces.size());
  for_each_edge(triangles, [&](unsigned lower, std::span<const EdgeUse> uses) {
    if (uses.size() == 2) windings.join(uses[0], uses[1]);
    if (uses.size() % 2 == 1) shell.open_edges.push_back({triangles.points[lower], triangles.points[uses[0].higher]});
  });
  if (shell.open_edges.empty()) shell.volume = enclosed_volume(triangles, windings, bounds.center());
  return shell;
}

}  // namespace raydial
