// Low-discrepancy numbers that depend only on their index and dimension.
#pragma once

#include <array>
#include <cstdint>

namespace raydial::inline simd {

/// Wellons's lowbias32.
inline std::uint32_t hash(std::uint32_t value) {
  const std::uint32_t a = (value ^ (value >> 16)) * 0x7FEB352DU;
  const std::uint32_t b = (a ^ (a >> 15)) * 0x846CA68BU;
  return b ^ (b >> 16);
}

inline std::uint32_t reverse_bits(std::uint32_t x) {
  x = ((x >> 1) & 0x55555555U) | ((x & 0x55555555U) << 1);
  x = ((x >> 2) & 0x33333333U) | ((x & 0x33333333U) << 2);
  x = ((x >> 4) & 0x0F0F0F0FU) | ((x & 0x0F0F0F0FU) << 4);
  return __builtin_bswap32(x);
}

/// A point of Sobol's two-dimensional sequence, as fractions of 2^32. Each dimension takes the points in its own order
/// (Burley 2020), in which any aligned run of 2^k points is still spread evenly.
inline std::array<std::uint32_t, 2> sobol_point(std::uint32_t index, std::uint32_t dimension) {
  std::uint32_t first = reverse_bits(index) + hash(dimension + 1);
  for (const std::uint32_t odd_half : {0x6C50B47CU, 0xB82F1E52U, 0xC7AFE638U, 0x8D22F6E6U}) first ^= first * odd_half;
  // The second coordinate is the index times Pascal's triangle modulo 2.
  std::uint32_t second = reverse_bits(first);
  second ^= second >> 16;
  second ^= (second & 0xFF00FF00U) >> 8;
  second ^= (second & 0xF0F0F0F0U) >> 4;
  second ^= (second & 0xCCCCCCCCU) >> 2;
  second ^= (second & 0xAAAAAAAAU) >> 1;
  return {first, reverse_bits(second)};
}

/// The same point as two numbers from 0 up to 1.
inline std::array<float, 2> sobol_fractions(std::uint32_t index, std::uint32_t dimension) {
  const auto [x, y] = sobol_point(index, dimension);
  return {static_cast<float>((x ^ hash(~dimension)) >> 8) * 0x1p-24F,
          static_cast<float>((y ^ hash(hash(~dimension))) >> 8) * 0x1p-24F};
}

/// Where in its pixel a sample lies, by Roberts's R2 sequence. The first is at the centre.
inline std::array<float, 2> pixel_offset(std::uint32_t sample) {
  const auto fraction = [&](std::uint32_t step) {
    return static_cast<float>((0x80000000U + sample * step) >> 8) * 0x1p-24F;
  };
  return {fraction(0xC13FA9A9U), fraction(0x91E10DA5U)};
}

}  // namespace raydial::inline simd
