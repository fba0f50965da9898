// The figures of wood and stone. Each gives the share of a pattern's second colour.
#pragma once

#include "textures/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A trunk along y, whose rings are about 1 apart. Each darkens through its year, and the next begins sharply.
HWY_NOINLINE Float wood_share(const PatternPatch& at) {
  constexpr float late_wood = 0.82F;  // Where in a ring it is darkest.
  constexpr float ring_mean = 0.4F;
  Float radius = sqrt(at.point.x * at.point.x + at.point.z * at.point.z + tiny);
  Float width = at.change(Vector(at.point.x, 0.0F, at.point.z) * (1.0F / radius));
  Float years = radius + 3.2F * at.noise({0.07F, 0.022F, 0.07F}, 1) + 0.6F * at.noise({0.4F, 0.07F, 0.4F}, 2);
  Float fibres = at.noise({3.5F, 0.1F, 3.5F}, 3);
  Float pores = at.noise({9, 0.5F, 9}, 4);
  Float weather = only(width < 1.0F, gradient_noise({0.45F * years, 0.37F, 0.61F}));
  years = years + 0.9F * weather + 0.22F * fibres;
  Float season = years - floor(years);
  Float ring = squared(smoothstep(season * (1 / late_wood))) * smoothstep((1.0F - season) * (1 / (1 - late_wood)));
  ring = mix(ring * (1.0F + weather), ring_mean, smoothstep(mul_add(width, 1.6F, -0.3F)));
  Float tone = at.noise({0.16F, 0.012F, 0.16F}, 5);
  return clamp(0.16F + 0.5F * ring + 0.4F * tone + 0.42F * fibres + pores * (0.25F + 0.4F * ring), 0.0F, 1.0F);
}

/// Veins about 1 apart, with finer ones across them, in cloudy stone.
HWY_NOINLINE Float marble_share(const PatternPatch& upright) {
  PatternPatch at = upright.turned();
  Float broad = at.noise(splat3(0.8F), 1);
  Float middle = at.noise(splat3(2.1F), 2);
  Float fine = 0.17F * at.noise(splat3(5.3F), 3) + 0.075F * at.noise(splat3(13), 4) + 0.03F * at.noise(splat3(31), 5);
  Float blur = at.cells(splat3(1));
  // A line at each whole number. Where a pixel is wider, it grows as faint as it grows wide.
  const auto veins = [](Float level, Float half_width, Float pixel) HWY_ATTR {
    Float wide = min(sqrt(squared(half_width) + squared(pixel)), 1.0F);
    Float away = abs(level - floor(level + 0.5F));
    return (half_width / wide) * (smoothstep(1.0F - away / wide) + smoothstep(1.0F - (1.0F - away) / wide));
  };
  Float first = dot(at.point, Float3{0.75F, 0.5F, 0.43F}) + 1.1F * broad + 0.45F * middle + fine;
  Float second = dot(at.point, Float3{-0.5F, 1.7F, 1.1F}) - 1.6F * broad + 1.2F * middle - 2.2F * fine;
  Float strength = smoothstep(0.65F + 1.4F * at.noise(splat3(1.3F), 6));
  Float bold = veins(first, 0.02F + 0.04F * strength, 1.5F * blur) * (0.3F + 0.35F * strength);
  Float haze = veins(first, 0.32F, 1.5F * blur) * (0.3F + 0.7F * strength) * max(0.36F + 2.4F * fine, 0.0F);
  Float faint = veins(second, 0.06F, 3.0F * blur) * (0.45F - 0.25F * strength);
  return clamp(bold + haze + faint, 0.0F, 1.0F);
}

/// Grains about 1 across, which cover about a third, and lie thicker in some places than in others.
HWY_NOINLINE Float speckle_share(const PatternPatch& upright) {
  constexpr float grain_mean = 0.38F;
  PatternPatch at = upright.turned();
  Float clouds = at.noise(splat3(0.05F), 1) + 0.7F * at.noise(splat3(0.17F), 2);
  Float grains = at.noise(splat3(0.8F), 3) + 0.65F * at.noise(splat3(1.9F), 4) + 0.2F * clouds;
  Float sharp = smoothstep(0.5F + (grains - 0.09F) / (0.5F + 0.5F * at.cells(splat3(1))));
  return clamp(mix(grain_mean + 0.25F * clouds, sharp, at.clarity(splat3(0.8F))), 0.0F, 1.0F);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
