// The checker pattern, filtered exactly.
#pragma once

#include "textures/footprint-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The share of the footprint that the checker's second colour covers: a square wave's integral in each direction.
HWY_INLINE Float checker_share(const TexCoords& coords, const Footprint& footprint, float size) {
  const auto mean_wave = [size](Float at, Float step1, Float step2) HWY_ATTR {
    Float width = max(sqrt(step1 * step1 + step2 * step2) * (1 / size), 1e-3F);
    Float position = at * (1 / size);
    Float centered = position - 2.0F * floor(0.5F * position);
    const auto integral = [](Float x) HWY_ATTR { return 1.0F - abs(x - 2.0F * floor(0.5F * x) - 1.0F); };
    return clamp((integral(centered + 0.5F * width) - integral(centered - 0.5F * width)) / width, -1.0F, 1.0F);
  };
  return 0.5F - 0.5F * mean_wave(coords.u, footprint.along.x, footprint.across.x) *
                    mean_wave(coords.v, footprint.along.y, footprint.across.y);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
