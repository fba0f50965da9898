// Long thin triangles that lie aslant have boxes that are nearly all air, and overlap by the thousand. They go into a
// BVH as several pieces, each with a box of its own.
#pragma once

#include <raydial/scene.hpp>
#include <vector>

#include "simd/float3.hpp"

namespace raydial::inline accel {

struct FacePiece {
  Box box;
  std::int32_t face;
};

Float3x3 corners_of(const Mesh& mesh, std::size_t face);

/// Grown by a few steps of its floats, so that a ray along a side of the box is inside it.
Box box_of(const Float3x3& corners);

/// Pieces that cover all the faces, or none if the mesh has no slivers worth cutting.
std::vector<FacePiece> cut_slivers(const Mesh& mesh);

}  // namespace raydial::inline accel
