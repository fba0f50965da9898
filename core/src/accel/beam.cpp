#include "accel/beam.hpp"

#include <utility>

namespace raydial::inline accel {
namespace {

constexpr float slack = 1e-5F;  // Well above the rounding of the few operations in each test.

/// The least and the most that `dot(point, normal)` can be in a box.
inline std::pair<float, float> extent_along(Float3 normal, const Box& box) {
  const Float3 first = box.low * normal;
  const Float3 second = box.high * normal;
  return {dot(min(first, second), splat3(1)), dot(max(first, second), splat3(1))};
}

/// When a beam crosses the plane of a flat primitive.
class Crossing {
 public:
  [[gnu::always_inline]] Crossing(const Primitive& flat, const Beam& beam) {
    const Float3 normal = flat.rows[1];
    const auto [low, high] = extent_along(normal, {beam.start.low - flat.center, beam.start.high - flat.center});
    const auto [low_rate, high_rate] = extent_along(normal, beam.velocity);
    const float drift = slack * dot(abs(normal), abs(beam.velocity.center()));
    const bool below = high < 0;
    nearest_ = below ? -high : low;
    farthest_ = below ? -low : high;
    fastest_ = (below ? high_rate : -low_rate) + drift;
    slowest_ = (below ? low_rate : -high_rate) - drift;
  }

  /// No ray crosses before this.
  [[nodiscard]] float first() const { return !(nearest_ > 0) ? 0 : fastest_ > 0 ? nearest_ / fastest_ : infinity; }
  /// All have crossed by then.
  [[nodiscard]] float last() const { return nearest_ > 0 && slowest_ > 0 ? farthest_ / slowest_ : infinity; }

 private:
  float nearest_, farthest_;  ///< From the plane, at the start.
  float fastest_, slowest_;   ///< Towards it.
};

}  // namespace

Beam to_local(const Primitive& primitive, const Beam& beam) {
  const Float3x3& rows = primitive.rows;
  const auto local = [&](Float3 center, Float3 half) {
    const Float3 middle{dot(rows[0], center), dot(rows[1], center), dot(rows[2], center)};
    const Float3 reach{dot(abs(rows[0]), half), dot(abs(rows[1]), half), dot(abs(rows[2]), half)};
    return Box{middle - reach, middle + reach};
  };
  return {local(beam.start.center() - primitive.center, beam.start.half()),
          local(beam.velocity.center(), beam.velocity.half()), beam.length, beam.focus};
}

CandidateSearch::CandidateSearch(const FlatGeometry& geometry, const Beam& beam, CullOptions options)
    : geometry_(geometry), beam_(beam), skip_(options.skip) {
  std::array<float, Candidates::capacity> first_crossings;
  for (const std::int32_t index : geometry.planes) {
    if (index == skip_) continue;
    const Crossing crossing(geometry.primitives[index], beam_);
    if (!reaches(crossing.first())) continue;
    if (!add(index)) return;
    first_crossings[found.count - 1] = crossing.first();
    if (!options.stops_at_planes || geometry.section) continue;
    beam_.length = std::min(beam_.length, crossing.last() * (1 + 10 * slack));
  }
  const int planes = std::exchange(found.count, 0);
  for (int i = 0; i < planes; ++i) {
    if (reaches(first_crossings[i])) add(found.primitives[i]);
  }
}

Candidates CandidateSearch::judge(std::span<const std::int32_t> offers) {
  const float radius = length(beam_.start.half());
  // The box's half-diagonal is convex in t, so it stays below this line.
  const float growth = std::isfinite(beam_.length) && beam_.length > 0
                           ? (length(beam_.start.half() + beam_.velocity.half() * beam_.length) - radius) / beam_.length
                           : length(beam_.velocity.half());
  const Ball ball{beam_.start.center(), beam_.velocity.center(), radius, growth};
  for (const std::int32_t index : offers) {
    if (found.count == Candidates::capacity) return {.complete = false};
    // With no branch on the outcome, the CPU works on several at once.
    found.primitives[found.count] = index;
    found.count += static_cast<int>(index != skip_) & static_cast<int>(touches_hull(geometry_.primitives[index], ball));
  }
  return found;
}

[[gnu::always_inline]] inline bool CandidateSearch::touches_hull(const Primitive& primitive, const Ball& ball) const {
  switch (primitive.hull) {
    case Hull::box: break;
    case Hull::ball:
    case Hull::tube: return touches_round(primitive, ball);
    case Hull::sheet: return reaches(Crossing(primitive, beam_).first());
  }
  return true;
}

bool CandidateSearch::add(std::int32_t index) {
  found.complete = found.count < Candidates::capacity;
  if (found.complete) found.primitives[found.count++] = index;
  return found.complete;
}

/// Takes the beam as a moving ball, which fits spheres and tilted cylinders far better than their boxes do.
[[gnu::always_inline]] inline bool CandidateSearch::touches_round(const Primitive& primitive, const Ball& ball) const {
  Float3 offset = ball.center - primitive.center;
  Float3 motion = ball.motion;
  const float growth = ball.growth;
  const float reach = primitive.radius + ball.radius + slack * (primitive.magnitude + largest(abs(offset)));
  if (primitive.hull == Hull::tube) {
    const Float3 axis = primitive.rows[1] * primitive.half.y;
    offset = offset - axis * dot(offset, axis);
    motion = motion - axis * dot(motion, axis);
  }
  const float closing = dot(motion, motion) - growth * growth;
  if (!(closing > 0)) return true;
  const float unbounded = (reach * growth - dot(offset, motion)) / closing;
  const float nearest = std::min(beam_.length, 0.5F * (unbounded + std::abs(unbounded)));  // A clamp with no branch.
  const Float3 gap = offset + motion * nearest;
  return dot(gap, gap) <= (reach + growth * nearest) * (reach + growth * nearest);
}

}  // namespace raydial::inline accel
