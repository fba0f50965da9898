// Finds the few primitives that a whole bundle of rays could hit, so that its rays need no tree walk of their own.
#pragma once

#include "trace/flat_scene.hpp"

namespace raydial {

/// A box that moves and changes size. At any t from 0 to `length`, every ray of the bundle is inside
/// `start + t * velocity`.
struct Beam {
  Box start;
  Box velocity;
  float length = infinity;
};

/// Holds every segment from a point of `from` to a point of `to`.
inline Beam beam_between(const Box& from, const Box& to) { return {from, {to.low - from.low, to.high - from.high}, 1}; }

struct Candidates {
  static constexpr int capacity = 64;

  std::array<std::int32_t, capacity> primitives;
  int count = 0;
  bool complete = true;  ///< False if there were too many: the rays must then be traced some other way.

  [[nodiscard]] bool empty() const { return complete && count == 0; }
};

struct CullOptions {
  std::int32_t skip = -1;        ///< A primitive that the rays are known to miss.
  bool stops_at_planes = false;  ///< Only first hits are wanted, so nothing behind a plane matters.
};

/// Planes first, then roughly from near to far.
Candidates cull(const FlatGeometry& geometry, Beam beam, CullOptions options);

}  // namespace raydial
