// Where a solid pattern or a box projection lies on one primitive, as the kernels read it.
#pragma once

#include "shapes/convert.hpp"

namespace raydial::inline textures {

/// An object's own space, with y up.
struct OwnSpace {
  Float3 origin;
  Float3x3 rows;  ///< From the world, once `origin` is taken off.
  Float3x3 axes;  ///< In the world. As rows, they take a normal from there.
};

struct FlatPattern {
  PatternType type = PatternType::stripe;
  Float3 color;
  OwnSpace space;  ///< In which a cell is 1.
};

}  // namespace raydial::inline textures
