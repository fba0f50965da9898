// The Perlin textures of Ray Tracing: The Next Week. Each gives the share of a pattern's second colour.
#pragma once

#include "textures/noise-inl.h"
#include "textures/perlin_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE HWY_FLATTEN Float perlin_noise(Vector point) {
  const PerlinTables& tables = perlin_tables();
  Vector cell(floor(point.x), floor(point.y), floor(point.z));
  Vector within = point - cell;
  const auto permuted = [&](int axis, Float low) HWY_ATTR {
    const std::int32_t* table = tables.permutations[axis].data();
    return std::array{gather(table, to_int(low) & (PerlinTables::size - 1)),
                      gather(table, (to_int(low) + 1) & (PerlinTables::size - 1))};
  };
  std::array<Int, 2> xs = permuted(0, cell.x);
  std::array<Int, 2> ys = permuted(1, cell.y);
  std::array<Int, 2> zs = permuted(2, cell.z);
  return blend_corners(within, [&](unsigned x, unsigned y, unsigned z) HWY_ATTR {
    return gather3(&tables.gradients.front().x, (xs[x] ^ ys[y] ^ zs[z]) * 3);
  });
}

/// It fades where a pixel could not show it.
HWY_INLINE Float perlin_octave(const PatternPatch& at, float frequency) {
  Float weight = at.clarity(splat3(frequency));
  if (none(at.active & (weight > 0.0F))) return 0.0F;
  return only(weight > 0.0F, weight * perlin_noise(at.point * frequency));
}

HWY_NOINLINE Float noise_share(const PatternPatch& at) { return 0.5F + 0.5F * perlin_octave(at, 1); }

HWY_NOINLINE Float turbulence_share(const PatternPatch& at) {
  constexpr int octaves = 7;
  constexpr float turbulence_mean = 0.17F;
  Float sum = 0.0F;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto frequency = static_cast<float>(1 << octave);
    sum = mul_add(perlin_octave(at, frequency), 1 / frequency, sum);
  }
  return min(mix(turbulence_mean, abs(sum), at.clarity(splat3(1))), 1.0F);
}

/// The book's marble at its scale of 4: (1 + sin(4 z + 10 turbulence)) / 2.
HWY_NOINLINE Float veins_share(const PatternPatch& at) {
  Float turns = (4.0F * at.point.z + 10.0F * turbulence_share(at)) * (0.5F / pi) - 0.25F;
  return 0.5F - 0.5F * on_circle(turns - floor(turns)).x * at.clarity(splat3(2));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
