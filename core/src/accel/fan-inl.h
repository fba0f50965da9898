// A fan is a wave whose rays are parallel or all meet in one point, as those of a pinhole camera or to a point lamp do.
// Seen from that point each ray is a dot with a range of depths, and each box a rectangle, so they are quick to
// compare.
#pragma once

#include "accel/boxes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The projection in which a fan's rays run along z. Planes stay planes in it. It is measured from the fan's middle
/// ray, so that floats keep their precision however far away the rays meet.
class FanSpace {
 public:
  /// For a beam whose `focus` is known.
  explicit FanSpace(const Beam& beam) : diverges_(beam.focus == Focus::start) {
    const Float3 heading = beam.velocity.center();
    const Float3 size = abs(heading);
    const int along = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    axes = {(along + 1) % 3, (along + 2) % 3, along};
    sign = std::copysign(1.0F, heading[along]);
    octant = (heading.x < 0 ? 1 : 0) | (heading.y < 0 ? 2 : 0) | (heading.z < 0 ? 4 : 0);
    origin_ = turned(beam.start.center());
    slope_ = turned(heading) * (1 / heading[along]);
    width_ = diverges_ ? Line{0, sign} : Line{1, beam.focus == Focus::end ? -1 / heading[along] : 0};
    depth_ = diverges_ ? Line{-1, 0} : Line{0, sign};
    if (width_.rate != 0) (width_.rate > 0 ? first_z_ : last_z_) = -width_.start / width_.rate;
    const float spread = largest(diverges_ ? beam.velocity.half() : beam.start.half());
    usable_ = beam.focus == Focus::parallel ? size[along] > 0 : spread < 0.5F * size[along];
    error_ = rounding * largest(max(abs(beam.start.low), abs(beam.start.high)));
  }

  /// False if the rays go too many ways.
  [[nodiscard]] bool usable() const { return usable_; }

  /// Whether the fan is at most 8 times as wide at one end of a box as at the other. Beyond that, the rounding of the
  /// faces in it could cause false shadows.
  [[nodiscard]] bool projects_accurately(const Box& box) const {
    const float first = width_.at(box.low[axes[2]] - origin_.z);
    const float second = width_.at(box.high[axes[2]] - origin_.z);
    return 8 * std::min(first, second) > std::max({first, second, 0.0F});
  }

  /// The point's coordinates come in the order of `axes`.
  [[nodiscard]] HWY_INLINE Vector project(const Vector& turned_point) const {
    return project_offset(turned_point - origin_);
  }

  /// `low` and `high` differ only in z.
  [[nodiscard]] HWY_INLINE Boxes project(const Ray& ray) const {
    Vector spot = diverges_ ? project_offset(turned(ray.direction)) : project(turned(ray.origin));
    return {{spot.x, spot.y, depth_at(ray, ray.near)}, {spot.x, spot.y, depth_at(ray, ray.far)}};
  }

  /// Holds the children of a node from `first` on, with room for rounding. Those that no ray can reach are empty.
  [[nodiscard]] HWY_INLINE Boxes project(const BvhNode& node, int first) const {
    const auto side = [&](const auto& rows) HWY_ATTR {
      return Vector(load(&rows[axes[0]][first]), load(&rows[axes[1]][first]), load(&rows[axes[2]][first])) - origin_;
    };
    Vector low = side(node.low);
    Vector high = side(node.high);
    Float error = mul_add(max(-low.z, high.z), rounding, error_);
    low = low - Vector(error);
    high = high + Vector(error);
    // The box is cut off where the rays meet.
    low.z = max(low.z, first_z_);
    high.z = min(high.z, last_z_);
    const auto face = [&](Float z) HWY_ATTR {
      return Boxes(project_offset({low.x, low.y, z}), project_offset({high.x, high.y, z}));
    };
    Boxes lower = face(low.z);
    Boxes upper = face(high.z);
    Boxes both(min(lower.low, upper.low), max(lower.high, upper.high));
    both.low.z = select(low.z <= high.z, both.low.z, std::numeric_limits<float>::max());
    return both;
  }

  [[nodiscard]] HWY_INLINE Float depth_at(const Ray& ray, Float distance) const {
    Float z = mul_add(along(ray.direction), distance, along(ray.origin) - origin_.z);
    z = clamp(z, -vast, vast);
    return depth_.at(z) * inverse_width(z);
  }

  [[nodiscard]] HWY_INLINE Float distance_at(const Ray& ray, Float depth) const {
    Float z = mul_add(depth, width_.start, -depth_.start) / mul_add(depth, -width_.rate, depth_.rate);
    return (z - (along(ray.origin) - origin_.z)) / along(ray.direction);
  }

  /// Holds the directions of the rays whose dots lie in a box. They are not of length 1.
  [[nodiscard]] Box directions(const Box& dots) const {
    Box found;
    for (const Float3& dot : {dots.low, dots.high}) {
      std::array<float, 3> direction;
      direction[axes[0]] = slope_.x + dot.x * width_.rate;
      direction[axes[1]] = slope_.y + dot.y * width_.rate;
      direction[axes[2]] = 1;
      found.add(Box::around(Float3{direction[0], direction[1], direction[2]} * sign, 0));
    }
    return found;
  }

  std::array<int, 3> axes;  ///< The rays run most nearly along the last.
  float sign;               ///< Whether they run up or down it.
  int octant;               ///< As `BvhNode::orders` counts them.

 private:
  struct Line {
    float start, rate;

    [[nodiscard]] float at(float z) const { return start + rate * z; }
    [[nodiscard]] HWY_INLINE Float at(Float z) const { return mul_add(z, rate, start); }
  };

  static constexpr float rounding = 0x1p-20F;
  static constexpr float vast = 1e18F;

  [[nodiscard]] Float3 turned(Float3 v) const { return {v[axes[0]], v[axes[1]], v[axes[2]]}; }
  [[nodiscard]] HWY_INLINE Vector turned(const Vector& v) const {
    return axes[2] == 2 ? v : axes[2] == 0 ? Vector(v.y, v.z, v.x) : Vector(v.z, v.x, v.y);
  }
  [[nodiscard]] HWY_INLINE Float along(const Vector& v) const { return turned(v).z; }

  [[nodiscard]] HWY_INLINE Float inverse_width(Float z) const { return 1.0F / max(width_.at(z), 1 / vast); }

  [[nodiscard]] HWY_INLINE Vector project_offset(const Vector& p) const {
    return Vector(mul_add(p.z, -slope_.x, p.x), mul_add(p.z, -slope_.y, p.y), depth_.at(p.z)) * inverse_width(p.z);
  }

  bool diverges_;
  bool usable_;
  Float3 origin_, slope_;  ///< Of the middle ray, turned.
  // A point is projected to its offset from the middle ray and `depth_(z)`, all over `width_(z)`. The width is z for a
  // camera, falls from 1 to 0 towards a lamp, and is 1 for parallel rays. The depth then rises along every ray.
  Line width_, depth_;
  float first_z_ = -infinity, last_z_ = infinity;  ///< One of them is where the rays meet.
  float error_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
