#include "studies/cut_contours.hpp"

#include "facade/scene.hpp"

namespace raydial::ui {
namespace {

/// Marching squares over one solid's part of the plane.
class ContourFinder {
 public:
  /// Whether a point of the plane lies in the solid.
  using Inside = std::function<bool(const Vec3&)>;

  ContourFinder(const Section& plane, const Bounds& bounds, int cells, Inside is_inside)
      : cells_(cells), is_inside_(std::move(is_inside)) {
    const Vec3 across = unit_vector(glm::cross(plane.normal, Mat3(1)[std::abs(plane.normal.y) < 0.9 ? 1 : 2]));
    const auto side = [&](const Vec3& along) {
      return along * (1.07 * glm::dot(bounds.high - bounds.low, glm::abs(along)));
    };
    sides_ = {side(across), side(glm::cross(plane.normal, across))};
    center_ = bounds.center() - plane.normal * height_above(plane, bounds.center());
  }

  void add_to(std::vector<std::array<Vec3, 2>>& segments) const {
    constexpr std::array<glm::ivec2, 5> round_a_cell{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    Raster<char> inside({cells_ + 1, cells_ + 1});
    for (int y = 0; y <= cells_; ++y) {
      for (int x = 0; x <= cells_; ++x) inside.at(x, y) = is_inside_(corner({x, y})) ? 1 : 0;
    }
    for (int cell = 0; cell < cells_ * cells_; ++cell) {
      std::vector<Vec3> crossings;
      for (std::size_t i = 1; i < round_a_cell.size(); ++i) {
        const glm::ivec2 a = glm::ivec2(cell % cells_, cell / cells_) + round_a_cell.at(i - 1);
        const glm::ivec2 b = glm::ivec2(cell % cells_, cell / cells_) + round_a_cell.at(i);
        if (inside.at(a.x, a.y) == inside.at(b.x, b.y)) continue;
        crossings.push_back(inside.at(a.x, a.y) != 0 ? bisect(corner(a), corner(b)) : bisect(corner(b), corner(a)));
      }
      for (std::size_t i = 1; i < crossings.size(); i += 2) segments.push_back({crossings[i - 1], crossings[i]});
    }
  }

 private:
  [[nodiscard]] Vec3 corner(glm::ivec2 index) const {
    const Vec2 place = Vec2(index) / static_cast<double>(cells_) - 0.5;
    return center_ + sides_[0] * place.x + sides_[1] * place.y;
  }

  [[nodiscard]] Vec3 bisect(Vec3 inner, Vec3 outer) const {
    constexpr int halvings = 6;
    for (int i = 0; i < halvings; ++i) {
      const Vec3 middle = (inner + outer) / 2.0;
      (is_inside_(middle) ? inner : outer) = middle;
    }
    return (inner + outer) / 2.0;
  }

  int cells_;
  Inside is_inside_;
  std::array<Vec3, 2> sides_{};
  Vec3 center_{0};
};

/// The object that stands for all of a combination, or else the object itself.
int solid_of(std::span<const placement::Placement> placements, int object) {
  return placements[object].solid >= 0 ? placements[object].solid : object;
}

/// By `solid_of`. A box that stands alone is left to `cut_outline`.
std::map<int, Bounds> solids_near_plane(const Scene& scene, std::span<const placement::Placement> placements,
                                        const Section& plane) {
  std::map<int, Bounds> solids;
  for (int i = 0; i < std::ssize(placements); ++i) {
    const placement::Placement& placement = placements[i];
    const bool is_traced =
        placement.solid >= 0 || (unit_volume(scene.objects[i]) && scene.objects[i].shape != Shape::box);
    if (is_traced && placement.visible && !placement.bounds.empty() &&
        std::abs(height_above(plane, placement.bounds.center())) < placement.bounds.radius()) {
      solids[solid_of(placements, i)].add(placement.bounds);
    }
  }
  return solids;
}

}  // namespace

std::vector<std::array<Vec3, 2>> cut_contours(Inspector& inspector, const Traceable& scene, const Progress& progress) {
  constexpr double cells_in_all = 40'000;
  constexpr int most_cells_across = 96;
  constexpr int fewest_cells_across = 8;
  std::vector<std::array<Vec3, 2>> segments;
  const std::optional<Section>& section = scene.scene().world.section;
  if (!section) return segments;
  const Section plane{section->point, unit_vector(section->normal)};
  const std::vector<placement::Placement> placements = placement::place_objects(scene.scene());
  const std::map<int, Bounds> solids = solids_near_plane(scene.scene(), placements, plane);
  if (solids.empty()) return segments;
  const int cells =
      std::min(static_cast<int>(std::sqrt(cells_in_all / static_cast<double>(solids.size()))), most_cells_across);
  if (cells < fewest_cells_across) return segments;
  for (const auto& solid : solids) {
    progress(0);
    const double size = solid.second.radius();
    // A ray from the side that is cut away meets a solid's filled face in the plane itself.
    const auto is_inside = [&](const Vec3& point) {
      const auto seen = inspector.pick(scene, point + plane.normal * (0.1 * size), -plane.normal);
      return seen && solid_of(placements, seen->object) == solid.first &&
             glm::distance(seen->point, point) < 1e-3 * size;
    };
    ContourFinder(plane, solid.second, cells, is_inside).add_to(segments);
  }
  return segments;
}

}  // namespace raydial::ui
