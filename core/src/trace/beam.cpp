#include "trace/beam.hpp"

#include <tuple>
#include <utility>

namespace raydial {
namespace {

constexpr float slack = 1e-5F;  // Well above the rounding of the few operations in each test.

/// The beam overlaps a box while six inequalities `gap + t * rate <= 0` hold. Each either begins or ends at some t.
class BoxTest {
 public:
  explicit BoxTest(const Beam& beam) : start_(beam.start), length_(beam.length) {
    for (int axis = 0; axis < 3; ++axis) {
      set_rate(axis, beam.velocity.low[axis]);
      set_rate(axis + 3, -beam.velocity.high[axis]);
    }
  }

  bool operator()(const Box& box) const {
    const Float3 above = start_.low - box.high;
    const Float3 below = box.low - start_.high;
    const std::array<float, 6> gaps{above.x, above.y, above.z, below.x, below.y, below.z};
    float enter = 0;
    float leave = length_;
    for (int i = 0; i < 6; ++i) {
      enter = std::max(enter, gaps[i] * enter_scale_[i]);
      leave = std::min(leave, gaps[i] * leave_scale_[i] + leave_bias_[i]);
    }
    return enter <= leave * (1 + slack);
  }

 private:
  void set_rate(int i, float rate) {
    const float scale = -1 / (std::abs(rate) < 1e-20F ? 1e-20F : rate);
    enter_scale_[i] = std::max(scale, 0.0F);
    leave_scale_[i] = std::min(scale, 0.0F);
    leave_bias_[i] = scale > 0 ? infinity : 0;
  }

  Box start_;
  float length_;
  std::array<float, 6> enter_scale_, leave_scale_, leave_bias_;
};

/// The beam as a moving ball, which fits spheres and tilted cylinders far better than their boxes do.
class RoundTest {
 public:
  explicit RoundTest(const Beam& beam)
      : center_(beam.start.center()),
        motion_(beam.velocity.center()),
        radius_(length(beam.start.half())),
        length_(beam.length) {
    // The box's half-diagonal is convex in t, so it stays below this line.
    growth_ = std::isfinite(length_) && length_ > 0
                  ? (length(beam.start.half() + beam.velocity.half() * length_) - radius_) / length_
                  : length(beam.velocity.half());
  }

  bool operator()(const Primitive& primitive) const {
    Float3 offset = center_ - primitive.center;
    Float3 motion = motion_;
    const float reach = primitive.radius + radius_ + slack * (primitive.magnitude + largest(abs(offset)));
    if (primitive.form == Form::cylinder || primitive.form == Form::cone) {
      const Float3 axis = primitive.rows[1] * primitive.half.y;
      offset = offset - axis * dot(offset, axis);
      motion = motion - axis * dot(motion, axis);
    }
    const float closing = dot(motion, motion) - growth_ * growth_;
    if (!(closing > 0)) return true;
    const float nearest = std::clamp((reach * growth_ - dot(offset, motion)) / closing, 0.0F, length_);
    return length(offset + motion * nearest) <= reach + growth_ * nearest;
  }

 private:
  Float3 center_, motion_;
  float radius_, length_;
  float growth_;
};

struct Crossing {
  float first = 0;        ///< No ray crosses before this.
  float last = infinity;  ///< All have crossed by then.
};

/// When the beam crosses the plane of a flat primitive.
Crossing plane_crossing(const Primitive& flat, const Beam& beam) {
  const Float3 normal = flat.rows[1];
  const Float3 size = abs(normal);
  const auto height = [&](Float3 corner) { return dot(corner - flat.center, normal); };
  // The corners of a box that are lowest and highest along the normal.
  const auto pick = [&](Float3 a, Float3 b) {
    return Float3{normal.x > 0 ? a.x : b.x, normal.y > 0 ? a.y : b.y, normal.z > 0 ? a.z : b.z};
  };
  float low = height(pick(beam.start.low, beam.start.high));
  float high = height(pick(beam.start.high, beam.start.low));
  float low_rate = dot(pick(beam.velocity.low, beam.velocity.high), normal);
  float high_rate = dot(pick(beam.velocity.high, beam.velocity.low), normal);
  if (high < 0) std::tie(low, high, low_rate, high_rate) = std::tuple(-high, -low, -high_rate, -low_rate);
  if (!(low > 0)) return {};
  const float drift = slack * dot(size, abs(beam.velocity.center()));
  return {low_rate < drift ? low / (drift - low_rate) : infinity,
          high_rate < -drift ? high / (-drift - high_rate) : infinity};
}

}  // namespace

Candidates cull(const FlatGeometry& geometry, Beam beam, CullOptions options) {
  Candidates found;
  const auto add = [&](std::int32_t index) {
    found.complete = found.count < Candidates::capacity;
    if (found.complete) found.primitives[found.count++] = index;
    return found.complete;
  };
  const auto reaches = [&](float t) { return t < infinity && t <= beam.length; };

  std::array<float, Candidates::capacity> first_crossings;
  for (const std::int32_t index : geometry.planes) {
    if (index == options.skip) continue;
    const Crossing crossing = plane_crossing(geometry.primitives[index], beam);
    if (!reaches(crossing.first)) continue;
    if (!add(index)) return found;
    first_crossings[found.count - 1] = crossing.first;
    if (options.stops_at_planes) beam.length = std::min(beam.length, crossing.last * (1 + 10 * slack));
  }
  const int planes = std::exchange(found.count, 0);
  for (int i = 0; i < planes; ++i) {
    if (reaches(first_crossings[i])) add(found.primitives[i]);
  }

  const RoundTest touches_round(beam);
  int leaves = 0;
  geometry.bvh.walk(reversed_axes(beam.velocity.center()), BoxTest(beam), [&](std::int32_t item) {
    const std::int32_t index = geometry.bvh.items[item];
    const Primitive& primitive = geometry.primitives[index];
    if (++leaves > 4 * Candidates::capacity) return found.complete = false;
    if (index == options.skip || (primitive.round && !touches_round(primitive))) return true;
    const bool flat = primitive.form == Form::square || primitive.form == Form::disk;
    return (flat && !reaches(plane_crossing(primitive, beam).first)) || add(index);
  });
  return found;
}

}  // namespace raydial
