#include "accel/beam.hpp"

#include <tuple>
#include <utility>

namespace raydial {
namespace {

constexpr float slack = 1e-5F;  // Well above the rounding of the few operations in each test.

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

CandidateSearch::CandidateSearch(const FlatGeometry& geometry, const Beam& beam, CullOptions options)
    : geometry_(geometry), beam_(beam), skip_(options.skip) {
  std::array<float, Candidates::capacity> first_crossings;
  for (const std::int32_t index : geometry.planes) {
    if (index == skip_) continue;
    const Crossing crossing = plane_crossing(geometry.primitives[index], beam_);
    if (!reaches(crossing.first)) continue;
    if (!add(index)) return;
    first_crossings[found.count - 1] = crossing.first;
    if (!options.stops_at_planes || geometry.section) continue;
    beam_.length = std::min(beam_.length, crossing.last * (1 + 10 * slack));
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
    case Hull::sheet: return !reaches(plane_crossing(primitive, beam_).first);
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
