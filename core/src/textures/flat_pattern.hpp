// A solid pattern on one object, as the kernels read it.
#pragma once

#include "shapes/convert.hpp"

namespace raydial::inline textures {

struct FlatPattern {
  PatternType type = PatternType::stripe;
  Float3 color;
  Float3 origin;
  Float3x3 rows;  ///< From the world to the pattern's space, once `origin` is taken off. There y is up and a cell is 1.
};

}  // namespace raydial::inline textures
