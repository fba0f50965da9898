#include "accel/beam.hpp"

#include <utility>

namespace raydial {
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

bool CandidateSearch::offer(std::int32_t index) {
  // Judging many that all miss costs more than it saves.
  found.complete = ++offered_ <= 2 * Candidates::capacity;
  if (!found.complete) return false;
  const Primitive& primitive = geometry_.primitives[index];
  if (index == skip_ || misses_hull(primitive)) return true;
  return add(index);
}

bool CandidateSearch::misses_hull(const Primitive& primitive) {
  switch (primitive.hull) {
    case Hull::box: break;
    case Hull::ball:
    case Hull::tube: return !touches_round(primitive);
    case Hull::sheet: return !reaches(Crossing(primitive, beam_).first());
  }
  return false;
}

bool CandidateSearch::add(std::int32_t index) {
  found.complete = found.count < Candidates::capacity;
  if (found.complete) found.primitives[found.count++] = index;
  return found.complete;
}

/// Takes the beam as a moving ball, which fits spheres and tilted cylinders far better than their boxes do.
bool CandidateSearch::touches_round(const Primitive& primitive) {
  if (!ball_) {
    const float radius = length(beam_.start.half());
    // The box's half-diagonal is convex in t, so it stays below this line.
    const float growth =
        std::isfinite(beam_.length) && beam_.length > 0
            ? (length(beam_.start.half() + beam_.velocity.half() * beam_.length) - radius) / beam_.length
            : length(beam_.velocity.half());
    ball_ = {beam_.start.center(), beam_.velocity.center(), radius, growth};
  }
  Float3 offset = ball_->center - primitive.center;
  Float3 motion = ball_->motion;
  const float growth = ball_->growth;
  const float reach = primitive.radius + ball_->radius + slack * (primitive.magnitude + largest(abs(offset)));
  if (primitive.hull == Hull::tube) {
    const Float3 axis = primitive.rows[1] * primitive.half.y;
    offset = offset - axis * dot(offset, axis);
    motion = motion - axis * dot(motion, axis);
  }
  const float closing = dot(motion, motion) - growth * growth;
  if (!(closing > 0)) return true;
  const float nearest = std::clamp((reach * growth - dot(offset, motion)) / closing, 0.0F, beam_.length);
  return length(offset + motion * nearest) <= reach + growth * nearest;
}

}  // namespace raydial
