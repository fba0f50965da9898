#include "mesh/shell.hpp"

#include <algorithm>
#include <glm/ext/vector_uint3_sized.hpp>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace raydial::mesh {
namespace {

/// Makes faces name the same point wherever theirs share a cell of a fine grid, and drops those that collapse.
/// Returns the side of a cell.
double weld_on_grid(Triangles& triangles) {
  constexpr int cell_bits = 21;
  Bounds bounds;
  for (const Vec3& point : triangles.points) bounds.add(point);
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
  return cell;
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
      visit(lower, std::span<EdgeUse>(first, next));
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

/// Joins faces into patches, across the edges that just two of them share.
Windings patches_of(const Triangles& triangles) {
  Windings patches(triangles.faces.size());
  for_each_edge(triangles, [&](unsigned /*lower*/, std::span<const EdgeUse> uses) {
    if (uses.size() == 2) patches.join(uses[0], uses[1]);
  });
  return patches;
}

/// Keeps one of the faces that have the same corners, so that a doubled sheet does not pass for closed. Copies stay
/// only in a patch that needs other patches to close, as the wall between two solids does.
void drop_repeated_faces(Triangles& triangles) {
  std::vector<glm::uvec3>& faces = triangles.faces;
  std::vector<unsigned> originals(faces.size());
  std::iota(originals.begin(), originals.end(), 0U);
  bool repeats = false;
  for_each_edge(triangles, [&](unsigned /*lower*/, std::span<EdgeUse> uses) {
    // Two of their corners are the edge's, so this tells the third.
    const auto corners = [&](EdgeUse use) { return faces[use.face].x ^ faces[use.face].y ^ faces[use.face].z; };
    std::ranges::sort(uses, {}, [&](EdgeUse use) { return std::pair(corners(use), +use.face); });
    for (std::size_t i = 1; i < uses.size(); ++i) {
      if (corners(uses[i]) != corners(uses[i - 1])) continue;
      originals[uses[i].face] = originals[uses[i - 1].face];
      repeats = true;
    }
  });
  if (!repeats) return;

  const std::vector<glm::uvec3> all = std::exchange(faces, {});
  std::vector<unsigned> kept_as(all.size());
  for (unsigned face = 0; face < all.size(); ++face) {
    kept_as[face] = originals[face] == face ? static_cast<unsigned>(faces.size()) : kept_as[originals[face]];
    if (originals[face] == face) faces.push_back(all[face]);
  }
  Windings patches = patches_of(triangles);
  const auto patch_of = [&](EdgeUse use) { return patches.root_of(use.face).first; };
  std::vector<bool> has_rim(faces.size());
  std::vector<bool> needs_others(faces.size());
  for_each_edge(triangles, [&](unsigned /*lower*/, std::span<EdgeUse> uses) {
    if (uses.size() == 1) has_rim[patch_of(uses[0])] = true;
    std::ranges::sort(uses, {}, patch_of);
    for (std::size_t i = 0; i < uses.size(); ++i) {
      if (i + 1 < uses.size() && patch_of(uses[i]) == patch_of(uses[i + 1])) {
        ++i;
      } else {
        needs_others[patch_of(uses[i])] = true;
      }
    }
  });
  faces.clear();
  for (unsigned face = 0; face < all.size(); ++face) {
    const unsigned patch = patches.root_of(kept_as[face]).first;
    if (originals[face] == face || (needs_others[patch] && !has_rim[patch])) faces.push_back(all[face]);
  }
}

/// Says which faces are neighbours at an edge where solids meet. Files list one solid after another, so their order
/// decides, within what the faces' windings allow.
void join_in_pairs(std::span<EdgeUse> uses, Windings& windings) {
  const std::size_t pairs = uses.size() / 2;
  const bool is_balanced = std::ranges::count_if(uses, [](EdgeUse use) { return use.rises; }) * 2 == std::ssize(uses);
  std::ranges::sort(uses, {}, [&](EdgeUse use) {
    return std::tuple(is_balanced && use.rises, windings.root_of(use.face).first, +use.face);
  });
  for (std::size_t i = 0; i < pairs; ++i) {
    windings.join(uses[is_balanced ? i : 2 * i], uses[is_balanced ? pairs + i : 2 * i + 1]);
  }
}

/// Sorts the faces into shells, and leaves out those that are thinner than `tolerance`.
std::vector<Shell> gather_shells(const Triangles& triangles, Windings& windings, double tolerance) {
  struct Sums {
    double volume = 0;  ///< Of the tetrahedra between each face and one corner, times 6.
    double area = 0;    ///< Times 2.
    int votes = 0;      ///< For the winding of the first face.
  };
  std::vector<Shell> shells;
  std::vector<Sums> sums;
  std::vector<std::size_t> shell_of(triangles.faces.size());
  for (unsigned i = 0; i < triangles.faces.size(); ++i) {
    const auto [root, against] = windings.root_of(i);
    if (root == i) {
      shell_of[root] = shells.size();
      shells.emplace_back();
      sums.emplace_back();
    }
    Shell& shell = shells[shell_of[root]];
    glm::uvec3& face = shell.faces.emplace_back(triangles.faces[i]);
    if (against) std::swap(face.y, face.z);
    for (int corner = 0; corner < 3; ++corner) shell.bounds.add(triangles.points[face[corner]]);
    const Vec3& first = triangles.points[face.x];
    const Vec3 normal = glm::cross(triangles.points[face.y] - first, triangles.points[face.z] - first);
    Sums& sum = sums[shell_of[root]];
    sum.volume += glm::dot(first - triangles.points[shell.faces[0].x], normal);
    sum.area += glm::length(normal);
    sum.votes += against ? -1 : 1;
  }
  for (std::size_t i = 0; i < shells.size(); ++i) {
    if (std::abs(sums[i].volume) > tolerance * sums[i].area) shells[i].volume = std::abs(sums[i].volume) / 6;
    shells[i].is_inside_out = (sums[i].volume < 0) != (sums[i].votes < 0);
    if (sums[i].volume > 0) continue;
    for (glm::uvec3& face : shells[i].faces) std::swap(face.y, face.z);
  }
  std::erase_if(shells, [](const Shell& shell) { return shell.volume == 0; });
  return shells;
}

/// The rim of a sheet whose two sides are cut into different triangles: the edges at which it folds back.
std::vector<std::array<Vec3, 2>> folded_edges(const Triangles& triangles) {
  std::vector<std::array<Vec3, 2>> edges;
  for_each_edge(triangles, [&](unsigned lower, std::span<const EdgeUse> uses) {
    const Vec3& from = triangles.points[lower];
    const Vec3& to = triangles.points[uses[0].higher];
    const auto side = [&](EdgeUse use) {
      const glm::uvec3& face = triangles.faces[use.face];
      return glm::cross(to - from, triangles.points[face.x ^ face.y ^ face.z ^ lower ^ use.higher] - from);
    };
    if (uses.size() == 2 && glm::dot(side(uses[0]), side(uses[1])) > 0) edges.push_back({from, to});
  });
  return edges;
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

Shells shells_of(Triangles triangles) {
  Shells shells;
  if (triangles.faces.empty()) return shells;
  const double cell = weld_on_grid(triangles);
  drop_repeated_faces(triangles);
  Windings windings = patches_of(triangles);
  for_each_edge(triangles, [&](unsigned lower, std::span<EdgeUse> uses) {
    if (uses.size() % 2 == 1) {
      shells.open_edges.push_back({triangles.points[lower], triangles.points[uses[0].higher]});
    } else if (uses.size() > 2) {
      join_in_pairs(uses, windings);
    }
  });
  if (!shells.open_edges.empty()) return shells;
  shells.closed = gather_shells(triangles, windings, cell / 2);
  if (shells.closed.empty()) shells.open_edges = folded_edges(triangles);
  shells.points = std::move(triangles.points);
  return shells;
}

}  // namespace raydial::mesh
