#include "analysis/solid_metrics.hpp"

#include <numbers>

#include "accel/solid_nodes.hpp"
#include "scene/mesh_tools.hpp"

namespace raydial {
namespace {

/// Casts rays through one solid along one axis.
class AxisScan {
 public:
  AxisScan(const SolidNode& root, int axis)
      : root_(root), axis_(axis), low_(to_vec3(root.box.low)), size_(to_vec3(root.box.high) - low_) {}

  /// Returns the volume.
  double scan(int rays, const std::function<void(double)>& progress) {
    // A lattice with the golden ratio has no rows that could line up with the solid's faces.
    double length = 0;
    for (int i = 0; i < rays; ++i) {
      if (progress && i % 256 == 0) progress(0);
      length += cast({(i + 0.5) / rays, glm::fract((i + 0.5) * std::numbers::phi)});
    }
    for (const End& end : ends_) close_in_on(end, 2 / std::sqrt(rays));
    return length / rays * size_[(axis_ + 1) % 3] * size_[(axis_ + 2) % 3];
  }

  Bounds bounds;

 private:
  /// How far the solid reaches one way along the axis, and by which ray.
  struct End {
    double reach = -std::numeric_limits<double>::infinity();
    Vec2 at{0.5};
  };

  /// A corner or a rim lies between the rays, so ever finer grids go around the one that reached farthest.
  void close_in_on(const End& end, double width) {
    constexpr int steps = 4;
    for (; width > 1e-6; width /= 2) {
      const Vec2 middle = end.at;
      for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) cast(middle + Vec2(row, column) * (width / steps));
      }
    }
  }

  /// `at` runs from 0 to 1 across the box. Returns the length of the ray that is inside.
  double cast(const Vec2& at) {
    Vec3 offset;
    offset[axis_] = -0.25;
    offset[(axis_ + 1) % 3] = at.x;
    offset[(axis_ + 2) % 3] = at.y;
    const Vec3 origin = low_ + offset * size_;
    const Vec3 direction = Mat3(1)[axis_];
    const Box line{to_float3(origin), to_float3(origin + 2.0 * direction * size_)};
    double length = 0;
    for (const Chord& chord : chords_in(root_, line)) {
      // Rounding leaves a film where faces lie flush.
      if (chord.leave - chord.enter < 4 * clearance_share * largest(max(abs(line.low), abs(line.high)))) continue;
      length += chord.leave - chord.enter;
      bounds.add(Bounds{origin + direction * chord.enter, origin + direction * chord.leave});
      if (-chord.enter > ends_[0].reach) ends_[0] = {-chord.enter, at};
      if (chord.leave > ends_[1].reach) ends_[1] = {chord.leave, at};
    }
    return length;
  }

  [[nodiscard]] std::vector<Chord> chords_in(const SolidNode& node, const Box& line) const {
    std::vector<Chord> chords;
    if (!node.box.overlaps(line)) return chords;
    if (node.first == nullptr) {
      add_chords(node.whole, line.low, to_float3(Mat3(1)[axis_]), chords);
      return chords;
    }
    std::vector<std::pair<double, int>> crossings;
    for (const int term : {0, 1}) {
      for (const Chord& chord : chords_in(term == 0 ? *node.first : *node.second, line)) {
        crossings.insert(crossings.end(), {{chord.enter, term}, {chord.leave, term}});
      }
    }
    std::ranges::sort(crossings);
    std::array<bool, 2> in{};
    bool was_inside = false;
    for (const auto& [distance, term] : crossings) {
      in[term] = !in[term];
      const bool inside =
          node.shape == Shape::union_ ? in[0] || in[1] : in[0] && in[1] == (node.shape == Shape::intersection);
      if (inside && !was_inside) chords.push_back({distance, distance});
      if (was_inside) chords.back().leave = distance;
      was_inside = inside;
    }
    return chords;
  }

  const SolidNode& root_;
  int axis_;
  Vec3 low_, size_;
  std::array<End, 2> ends_;
};

const SolidNode& first_leaf(const SolidNode& node) { return node.first != nullptr ? first_leaf(*node.first) : node; }

}  // namespace

SolidMetrics measure_solids(const Scene& scene, std::span<const Placement> placements, const std::set<int>& solids,
                            const std::function<void(double)>& progress) {
  const Bounds subject = subject_bounds(scene, placements);
  const Vec3 origin = float_origin(subject);
  const int rays = std::clamp(1'000'000 / static_cast<int>(solids.size()), 1'000, 50'000);
  SolidMetrics all;
  for (const SolidNode& root : build_solid_nodes(scene, placements, origin, subject)) {
    if (root.parent != nullptr || root.box.empty() || !solids.contains(placements[first_leaf(root).object].solid)) {
      continue;
    }
    for (int axis = 0; axis < 3; ++axis) {
      AxisScan along(root, axis);
      all.volume += along.scan(rays, progress) / 3;
      all.bounds.add(along.bounds.measured_from(-origin));
    }
  }
  return all;
}

}  // namespace raydial
