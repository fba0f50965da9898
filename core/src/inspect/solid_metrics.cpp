#include "inspect/solid_metrics.hpp"

#include <numbers>

#include "accel/solid_nodes.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial {
namespace {

/// Casts rays through one solid along one axis.
class AxisScan {
 public:
  AxisScan(const SolidNode& root, int axis)
      : root_(root), axis_(axis), low_(to_vec3(root.box.low)), size_(to_vec3(root.box.high) - low_) {}

  /// Returns the volume. `share` is this solid's part of the time that all may take.
  double scan(double share, const std::function<void(double)>& progress) {
    constexpr int fewest_rays = 1'000;
    // A ray through a deep tree tries every shape, and one through a plate of many holes only a few.
    mean_length(fewest_rays, progress);
    const double affordable = std::min(share * 1e6, 2e6 * fewest_rays / (shapes_tried_ + 1));
    const int rays = static_cast<int>(std::clamp<double>(affordable, fewest_rays, 50'000));
    const double length = mean_length(rays, progress);
    for (const End& end : ends_) close_in_on(end, 2 / std::sqrt(rays));
    return length * size_[(axis_ + 1) % 3] * size_[(axis_ + 2) % 3];
  }

  Bounds bounds;

 private:
  /// How far the solid reaches one way along the axis, and by which ray.
  struct End {
    double reach = -std::numeric_limits<double>::infinity();
    Vec2 at{0.5};
  };

  /// A lattice with the golden ratio has no rows that could line up with the solid's faces.
  double mean_length(int rays, const std::function<void(double)>& progress) {
    double length = 0;
    for (int i = 0; i < rays; ++i) {
      if (progress && i % 256 == 0) progress(0);
      length += cast({(i + 0.5) / rays, glm::fract((i + 0.5) * std::numbers::phi)});
    }
    return length / rays;
  }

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
    crossings_.clear();
    push_crossings(root_, line);
    for (std::size_t i = 0; i < crossings_.size(); i += 2) {
      const Chord chord{crossings_[i], crossings_[i + 1]};
      // Rounding leaves a film where faces lie flush.
      if (chord.leave - chord.enter < 4 * clearance_share * largest(max(abs(line.low), abs(line.high)))) continue;
      length += chord.leave - chord.enter;
      bounds.add(Bounds{origin + direction * chord.enter, origin + direction * chord.leave});
      if (-chord.enter > ends_[0].reach) ends_[0] = {-chord.enter, at};
      if (chord.leave > ends_[1].reach) ends_[1] = {chord.leave, at};
    }
    return length;
  }

  /// Appends the distances at which the line enters and leaves a node, in order.
  void push_crossings(const SolidNode& node, const Box& line) {
    if (!node.box.overlaps(line)) return;
    const std::size_t first = crossings_.size();
    if (node.first == nullptr) {
      ++shapes_tried_;
      chords_.clear();
      add_chords(node.whole, line.low, to_float3(Mat3(1)[axis_]), chords_);
      for (const Chord& chord : chords_) crossings_.insert(crossings_.end(), {chord.enter, chord.leave});
      std::ranges::sort(std::span(crossings_).subspan(first));
      return;
    }
    push_crossings(*node.first, line);
    const std::size_t second = crossings_.size();
    if (second == first && node.shape != Shape::union_) return;
    push_crossings(*node.second, line);
    combine(node.shape, first, second);
  }

  /// Puts the crossings of a combination in the place of those of its two operands, which start at these indices.
  void combine(Shape shape, std::size_t first, std::size_t second) {
    combined_.clear();
    const std::size_t end = crossings_.size();
    bool in_first = false;
    bool in_second = false;
    for (std::size_t a = first, b = second; a < second || b < end;) {
      const bool of_first = b == end || (a < second && crossings_[a] <= crossings_[b]);
      const double distance = crossings_[of_first ? a++ : b++];
      (of_first ? in_first : in_second) ^= true;
      const bool is_inside =
          shape == Shape::union_ ? in_first || in_second : in_first && in_second == (shape == Shape::intersection);
      if (is_inside != (combined_.size() % 2 == 1)) combined_.push_back(distance);
    }
    crossings_.resize(first);
    crossings_.insert(crossings_.end(), combined_.begin(), combined_.end());
  }

  const SolidNode& root_;
  int axis_;
  Vec3 low_, size_;
  std::array<End, 2> ends_;
  double shapes_tried_ = 0;
  std::vector<double> crossings_;  ///< A stack, with a run for each node that is under way.
  // Kept only for their memory.
  std::vector<double> combined_;
  std::vector<Chord> chords_;
};

const SolidNode& first_leaf(const SolidNode& node) { return node.first != nullptr ? first_leaf(*node.first) : node; }

}  // namespace

SolidMetrics measure_solids(const Scene& scene, std::span<const Placement> placements, const std::set<int>& solids,
                            const std::function<void(double)>& progress) {
  const Bounds subject = subject_bounds(scene, placements);
  const Vec3 origin = float_origin(subject);
  const double share = 1 / static_cast<double>(solids.size());
  SolidMetrics all;
  for (const SolidNode& root : build_solid_nodes(scene, placements, origin, subject)) {
    if (root.parent != nullptr || root.box.empty() || !solids.contains(placements[first_leaf(root).object].solid)) {
      continue;
    }
    for (int axis = 0; axis < 3; ++axis) {
      AxisScan along(root, axis);
      all.volume += along.scan(share, progress) / 3;
      all.bounds.add(along.bounds.measured_from(-origin));
    }
  }
  return all;
}

}  // namespace raydial
