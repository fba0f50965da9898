// From linear light to 8-bit pixels.
#pragma once

#include "render/kernels.hpp"
#include "simd/packets-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Khronos PBR Neutral: colours stay as they are up to 0.76, and then roll off towards white.
HWY_INLINE Vector pbr_neutral(const Vector& linear) {
  constexpr float knee = 0.76F;
  constexpr float room = 1 - knee;
  Float least = smallest(linear);
  Vector color = linear - Vector(select(least < 0.08F, least - 6.25F * least * least, 0.04F));
  Float peak = max(largest(color), knee);
  Float new_peak = 1.0F - room * room / (peak + room - knee);
  return mix(Vector(new_peak), color * (new_peak / peak), 1.0F / (0.15F * (peak - new_peak) + 1.0F));
}

/// Stephen Hill's fit of the ACES RRT and ODT, made brighter as three.js makes it.
HWY_INLINE Vector aces(const Vector& linear) {
  constexpr Float3x3 to_aces{
      {{0.59719F, 0.35458F, 0.04823F}, {0.07600F, 0.90834F, 0.01566F}, {0.02840F, 0.13383F, 0.83777F}}};
  constexpr Float3x3 to_srgb{
      {{1.60475F, -0.53108F, -0.07367F}, {-0.10208F, 1.10813F, -0.00605F}, {-0.00327F, -0.07276F, 1.07602F}}};
  const auto fit = [](Float v) HWY_ATTR {
    return (v * (v + 0.0245786F) - 0.000090537F) / mul_add(v, mul_add(v, 0.983729F, 0.4329510F), 0.238081F);
  };
  Vector color = min(times_rows(to_aces, linear * (1 / 0.6F)), grey(1e6F));
  return times_rows(to_srgb, {fit(color.x), fit(color.y), fit(color.z)});
}

template <Transfer transfer>
HWY_INLINE Int to_level(Float linear) {
  Float value = clamp(linear, 0.0F, 1.0F);
  if (transfer != Transfer::linear) value = transfer == Transfer::gamma2 ? sqrt(value) : srgb_encode(value);
  return nearest_int(mul_add(value, 255.0F, 1e-4F));  // Halves round up.
}

template <Transfer transfer>
HWY_NOINLINE void tone_map_with(const TileColors& sum, int samples, render::ToneMap how, Pixel* out,
                                std::size_t stride) {
  constexpr std::size_t pixel_bytes = 4;
  alignas(64) std::array<std::int32_t, tile_pixels> pixels;
  for (int packet = 0; packet < max_packets; ++packet) {
    Float scale = how.exposure / static_cast<float>(samples);
    Int alpha = 0xFF000000U;
    if (how.has_alpha) {
      // The curve applies to the colour of what is there, however little of the pixel it covers.
      scale = how.exposure / max(load_alpha(sum, packet), 1e-6F);
      alpha = to_level<Transfer::linear>(load_alpha(sum, packet) * (1 / static_cast<float>(samples))) << 24;
    }
    Vector color = load_colors(sum, packet) * scale;
    if (transfer == Transfer::filmic) color = pbr_neutral(color);
    if (transfer == Transfer::aces) color = aces(color);
    store(
        (to_level<transfer>(color.x) << 16) | (to_level<transfer>(color.y) << 8) | to_level<transfer>(color.z) | alpha,
        &pixels[static_cast<std::size_t>(packet) * lanes]);
  }
  auto* row = reinterpret_cast<std::byte*>(out);
  HWY_UNROLL(16)
  for (int y = 0; y < tile_side; ++y, row += stride * pixel_bytes) {
    HWY_UNROLL(4)
    for (int x = 0; x < tile_side; x += 4) {
      std::memcpy(row + x * pixel_bytes, &pixels[tile_slot(x, y)], 4 * pixel_bytes);
    }
  }
}

HWY_NOINLINE void tone_map(const TileColors& sum, int samples, const render::ToneMap& how, Pixel* out,
                           std::size_t stride) {
  switch (how.transfer) {
    case Transfer::linear: return tone_map_with<Transfer::linear>(sum, samples, how, out, stride);
    case Transfer::srgb: return tone_map_with<Transfer::srgb>(sum, samples, how, out, stride);
    case Transfer::filmic: return tone_map_with<Transfer::filmic>(sum, samples, how, out, stride);
    case Transfer::aces: return tone_map_with<Transfer::aces>(sum, samples, how, out, stride);
    case Transfer::gamma2: return tone_map_with<Transfer::gamma2>(sum, samples, how, out, stride);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
