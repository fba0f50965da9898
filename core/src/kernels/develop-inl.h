// From linear light to 8-bit pixels.
#if defined(RAYDIAL_DEVELOP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_DEVELOP_INL_H
#undef RAYDIAL_DEVELOP_INL_H
#else
#define RAYDIAL_DEVELOP_INL_H
#endif

#include <cstring>
#include "kernels/wave-inl.h"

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

template <Curve curve>
HWY_INLINE Int to_level(Float linear) {
  Float value = clamp(linear, 0.0F, 1.0F);
  return hn::NearestInt(
      mul_add(curve == Curve::linear ? value : srgb_encode(value), 255.0F, 1e-4F).raw);  // Halves round up.
}

template <Curve curve>
HWY_NOINLINE void develop_tile(const TileColors& sum, float scale, Pixel* out, std::size_t stride) {
  constexpr std::size_t pixel_bytes = 4;
  alignas(64) std::array<std::int32_t, tile_pixels> pixels;
  for (int packet = 0; packet < max_packets; ++packet) {
    Vector color = load_colors(sum, packet) * scale;
    if (curve == Curve::filmic) color = pbr_neutral(color);
    store((to_level<curve>(color.x) << 16) | (to_level<curve>(color.y) << 8) | to_level<curve>(color.z) | 0xFF000000U,
          &pixels[static_cast<std::size_t>(packet) * lanes]);
  }
  auto* row = reinterpret_cast<std::byte*>(out);
  for (int y = 0; y < tile_side; ++y, row += stride * pixel_bytes) {
    for (int x = 0; x < tile_side; x += 4) {
      std::memcpy(row + x * pixel_bytes, &pixels[tile_slot(x, y)], 4 * pixel_bytes);
    }
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
