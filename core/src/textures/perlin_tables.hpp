// The random tables of the Perlin noise in Ray Tracing: The Next Week.
#pragma once

#include <array>
#include <cstdint>

#include "simd/float3.hpp"

namespace raydial::inline textures {

struct PerlinTables {
  static constexpr int size = 256;

  std::array<Float3, size> gradients;
  std::array<std::array<std::int32_t, size>, 3> permutations;  ///< For x, y and z.
};

/// Those that the book's program makes if they are its first random numbers, its `rand` is glibc's, and GCC compiles it
/// for x86-64. They are the same on every machine.
const PerlinTables& perlin_tables();

}  // namespace raydial::inline textures
