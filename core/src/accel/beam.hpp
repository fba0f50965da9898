// A bundle of rays as one shape, and the list of primitives that it could hit.
#pragma once

#include <span>

#include "accel/flat_geometry.hpp"

namespace raydial::inline accel {

/// Where all the rays of a beam meet, if they do. Such a beam is a fan.
enum class Focus { none, start, end, parallel };

/// A box that moves and changes size. At any t from 0 to `length`, every ray of the bundle is inside
/// `start + t * velocity`.
struct Beam {
  Box start;
  Box velocity;
  float length = infinity;
  Focus focus = Focus::none;
};

/// Holds every segment from a point of `from` to a point of `to`.
inline Beam beam_between(const Box& from, const Box& to) {
  return {from, {to.low - from.low, to.high - from.high}, 1, to.low == to.high ? Focus::end : Focus::none};
}

/// The same beam in a primitive's own space.
Beam to_local(const Primitive& primitive, const Beam& beam);

struct Candidates {
  static constexpr int capacity = 24;

  std::array<std::int32_t, capacity> primitives;
  int count = 0;
  bool complete = true;  ///< False if there were too many: the rays must then be traced some other way.

  [[nodiscard]] bool empty() const { return complete && count == 0; }
};

struct CullOptions {
  std::int32_t skip = no_primitive;  ///< A primitive that the rays are known to miss.
  bool stops_at_planes = false;      ///< Only first hits are wanted, so nothing behind a plane matters.
};

/// Finds the planes in a beam's way at once, and judges the other primitives by their hulls.
class CandidateSearch {
 public:
  CandidateSearch(const FlatGeometry& geometry, const Beam& beam, CullOptions options);

  /// Cut short, if it stops at planes.
  [[nodiscard]] const Beam& beam() const { return beam_; }

  /// Adds those of `offers` whose hulls the beam touches, and returns all the candidates.
  Candidates judge(std::span<const std::int32_t> offers);

  Candidates found;

 private:
  struct Ball {
    Float3 center, motion;
    float radius, growth;
  };

  [[nodiscard]] bool reaches(float t) const { return t < infinity && t <= beam_.length; }
  bool add(std::int32_t index);
  [[nodiscard]] bool touches_hull(const Primitive& primitive, const Ball& ball) const;
  [[nodiscard]] bool touches_round(const Primitive& primitive, const Ball& ball) const;

  const FlatGeometry& geometry_;
  Beam beam_;
  std::int32_t skip_;
};

}  // namespace raydial::inline accel
