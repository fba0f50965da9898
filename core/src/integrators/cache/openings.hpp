// A room's windows and doors, as the places on a box around it through which training paths got out.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simd/float3.hpp"

namespace raydial::inline integrators {

struct Escape {
  Float3 origin;
  Float3 direction;
};

/// Each face of the box is a grid. A cell's number is `(face * side + v) * side + u`, where `face` is twice its axis,
/// plus 1 on the high side, and u and v run along the next two axes.
struct Openings {
  static constexpr int side = 32;
  static constexpr int cells = 6 * side * side;
  static constexpr int entries = 1 << 14;

  Box box;
  std::vector<std::int32_t> draws;  ///< `entries` cells, each as often as it is to be drawn. Empty if none was found.
  std::vector<float> pdfs;          ///< By cell, for each unit of area.
};

/// `points` lie on the room's surfaces.
Openings find_openings(std::span<const Float3> points, std::span<const Escape> escapes);

}  // namespace raydial::inline integrators
