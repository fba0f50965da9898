// Lookups in a picture that are averaged over a footprint. They give linear values.
#pragma once

#include "textures/footprint-inl.h"
#include "textures/mip_level-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Float texels_spanned(const FlatMap& map, const Pair& step) {
  Float x = step.x * static_cast<float>(map.texture->size.width);
  Float y = step.y * static_cast<float>(map.texture->size.height);
  return sqrt(x * x + y * y + 1e-12F);
}

/// The level whose texels are as large as the footprint's mean diameter.
HWY_INLINE Float mean_level(const FlatMap& map, const Footprint& footprint) {
  return 0.5F * log2(texels_spanned(map, footprint.along) * texels_spanned(map, footprint.across));
}

/// Up to four trilinear lookups along the footprint's length: sharp when seen at a glance, yet free of shimmer.
HWY_NOINLINE HWY_FLATTEN Texel filter_anisotropic(const FlatMap& map, Encoding encoding, const TextureContext& at,
                                                  Mask active) {
  const auto& [coords, footprint] = at;
  Float along = texels_spanned(map, footprint.along);
  Float across = texels_spanned(map, footprint.across);
  Mask turned = across > along;
  Pair axis{select(turned, footprint.across.x, footprint.along.x),
            select(turned, footprint.across.y, footprint.along.y)};
  Float length = max(along, across);
  Float width = max(min(along, across), 1.0F);
  Float count = select(active & (length > width), min(floor(length / width + 0.5F), 4.0F), 1.0F);
  Float level = only(active, log2(max(length / count, width)));
  Float blend = level - floor(level);
  const MipLevel fine(map, level, active);
  const MipLevel coarse(map, level + 1.0F, active);
  const bool magnified = none(level > 0.0F);
  const int most = static_cast<int>(highest(count));
  Texel sum{Vector(Float(0)), 0.0F};
  for (int i = 0; i < most; ++i) {
    Float step = (static_cast<float>(i) + 0.5F) / count - 0.5F;
    Float u = mul_add(axis.x, step, coords.u);
    Float v = mul_add(axis.y, step, coords.v);
    Texel tap = fine.bilinear(u, v, ~active);
    if (!magnified) tap = mix(tap, coarse.bilinear(u, v, ~active), blend);
    Float weight = only(step < 0.5F, 1.0F / count);
    sum = {mul_add(tap.color, weight, sum.color), mul_add(tap.alpha, weight, sum.alpha)};
  }
  return {encoding == Encoding::srgb ? srgb_decode(sum.color) : sum.color, sum.alpha};
}

/// One lookup in one level, for materials with many maps. It errs on the sharp side, which more samples smooth.
/// Lanes that are seen `blurred`, after a rough bounce, take one texel of a coarser level.
HWY_NOINLINE HWY_FLATTEN Texel filter_quick(const FlatMap& map, Encoding encoding, const TextureContext& at,
                                            Mask active, Mask blurred) {
  Float along = texels_spanned(map, at.footprint.along);
  Float across = texels_spanned(map, at.footprint.across);
  Float size = max(min(along, across), 0.25F * max(along, across)) * select(blurred, 4.0F, 1.0F);
  Float level = to_float((bits_of(size) >> 23) - 127);
  return MipLevel(map, only(active, level), active)
      .bilinear(only(active, at.coords.u), only(active, at.coords.v), blurred | ~active, encoding);
}

/// A bump map's height, from 0 to 1. Its three bytes can be blended each by itself.
HWY_NOINLINE HWY_FLATTEN Float height_at(const MipLevel& level, Float u, Float v) {
  constexpr float lowest_byte = 255.0F / 0xFFFFFF;
  Vector bytes = level.bilinear(u, v, mask_of(false)).color;
  return mul_add(bytes.x, 0x10000 * lowest_byte, mul_add(bytes.y, 0x100 * lowest_byte, bytes.z * lowest_byte));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
