// The bodies of solid shapes and of their combinations, which have no formula and are measured with rays.
#include <numbers>

#include "accel/solid_nodes.hpp"
#include "inspect/bodies.hpp"
#include "mesh/mesh_tools.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

class SolidTracer {
 public:
  /// The distances at which a line enters and leaves a solid, in order. It must start outside the solid's shapes.
  std::span<const double> crossings(const SolidNode& root, const Line& line) {
    crossings_.clear();
    push_crossings(root, line);
    return crossings_;
  }

  double shapes_tried = 0;

 private:
  /// Appends the distances at which the line enters and leaves a node, in order.
  void push_crossings(const SolidNode& node, const Line& line) {
    if (!line.meets(node.box)) return;
    const std::size_t first = crossings_.size();
    if (node.first == nullptr) {
      ++shapes_tried;
      chords_.clear();
      add_chords(node.whole, to_float3(line.origin), to_float3(line.direction), chords_);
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

  std::vector<double> crossings_;  ///< A stack, with a run for each node that is under way.
  // Kept only for their memory.
  std::vector<double> combined_;
  std::vector<Chord> chords_;
};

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
    const double affordable = std::min(share * 1e6, 2e6 * fewest_rays / (tracer_.shapes_tried + 1));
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
    const auto crossings = tracer_.crossings(root_, {origin, direction});
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
      const Chord chord{crossings[i], crossings[i + 1]};
      // Rounding leaves a film where faces lie flush.
      if (chord.leave - chord.enter < 4 * clearance_share * largest(max(abs(line.low), abs(line.high)))) continue;
      length += chord.leave - chord.enter;
      bounds.add(Bounds{origin + direction * chord.enter, origin + direction * chord.leave});
      if (-chord.enter > ends_[0].reach) ends_[0] = {-chord.enter, at};
      if (chord.leave > ends_[1].reach) ends_[1] = {chord.leave, at};
    }
    return length;
  }

  const SolidNode& root_;
  int axis_;
  Vec3 low_, size_;
  std::array<End, 2> ends_;
  SolidTracer tracer_;
};

const SolidNode& first_leaf(const SolidNode& node) { return node.first != nullptr ? first_leaf(*node.first) : node; }

/// The node's floats are measured from `origin`.
Body::Tracer tracer_of(std::shared_ptr<const SolidNode> root, const Vec3& origin) {
  return [root = std::move(root), origin](const Line& line, std::vector<Chord>& chords) {
    const Bounds box{to_vec3(root->box.low), to_vec3(root->box.high)};
    const double start = glm::dot(box.center() + origin - line.origin, line.direction) - 2 * box.radius();
    SolidTracer tracer;
    const auto crossings = tracer.crossings(*root, {line.origin - origin + start * line.direction, line.direction});
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
      chords.push_back({start + crossings[i], start + crossings[i + 1]});
    }
  };
}

}  // namespace

Body shape_body(const Object& object, const placement::Placement& placement, Up up) {
  const Vec3 origin = placement.bounds.center();
  const Bounds bounds = placement.bounds.measured_from(origin);
  Mat4 matrix = placement.to_world * Mat4(shape_matrix(object, up));
  matrix[3] -= glm::dvec4(origin, 0);
  const auto whole = place_shape({object, matrix, bounds});
  const SolidNode leaf{.box = whole ? padded_box(bounds) : Box(), .whole = whole.value_or(Primitive())};
  return {placement.bounds, unit_volume(object).value() * std::abs(glm::determinant(Mat3(matrix))),
          tracer_of(std::make_shared<SolidNode>(leaf), origin)};
}

std::vector<Body> combined_bodies(const Scene& scene, std::span<const placement::Placement> placements,
                                  const std::set<int>& solids, const std::function<void(double)>& progress) {
  const Bounds subject = placement::subject_bounds(scene, placements);
  const Vec3 origin = mesh::float_origin(subject);
  const double share = 1 / static_cast<double>(solids.size());
  const auto nodes = std::make_shared<std::deque<SolidNode>>(build_solid_nodes(scene, placements, origin, subject));
  std::vector<Body> bodies;
  for (const SolidNode& root : *nodes) {
    if (root.parent != nullptr || root.box.empty() || !solids.contains(placements[first_leaf(root).object].solid)) {
      continue;
    }
    Body& body = bodies.emplace_back(Body{.trace = tracer_of({nodes, &root}, origin)});
    for (int axis = 0; axis < 3; ++axis) {
      AxisScan along(root, axis);
      body.volume += along.scan(share, progress) / 3;
      body.bounds.add(along.bounds.measured_from(-origin));
    }
  }
  return bodies;
}

}  // namespace raydial::inspect
