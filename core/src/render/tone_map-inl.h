// From linear light to levels and 8-bit pixels.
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

/// Troy Sobotka's AgX in Rec. 2020, with Benjamin Wrensch's fit of its curve, as three.js and Filament have it.
HWY_INLINE Vector agx(const Vector& linear) {
  constexpr Float3x3 to_rec2020{
      {{0.6274F, 0.3293F, 0.0433F}, {0.0691F, 0.9195F, 0.0113F}, {0.0164F, 0.0880F, 0.8956F}}};
  constexpr Float3x3 inset{
      {{0.856627F, 0.095121F, 0.048252F}, {0.137319F, 0.761242F, 0.101439F}, {0.111898F, 0.076799F, 0.811302F}}};
  constexpr Float3x3 outset{
      {{1.127101F, -0.110607F, -0.016494F}, {-0.141330F, 1.157824F, -0.016494F}, {-0.141330F, -0.110607F, 1.251936F}}};
  constexpr Float3x3 to_srgb{
      {{1.6605F, -0.5876F, -0.0728F}, {-0.1246F, 1.1329F, -0.0083F}, {-0.0182F, -0.1006F, 1.1187F}}};
  const auto curve = [](Float light) HWY_ATTR {
    constexpr float darkest = -12.47393F;  // In stops.
    constexpr float brightest = 4.026069F;
    Float x = clamp((log2(max(light, 1e-10F)) - darkest) * (1 / (brightest - darkest)), 0.0F, 1.0F);
    Float high = mul_add(mul_add(mul_add(x, 15.5F, -40.14F), x, 31.96F), x, -6.868F);
    return mul_add(mul_add(mul_add(high, x, 0.4298F), x, 0.1191F), x, -0.00232F);
  };
  const auto decode = [](Float level) HWY_ATTR { return pow(max(level, tiny), 2.2F); };
  Vector wide = times_rows(inset, times_rows(to_rec2020, linear));
  Vector shown = times_rows(outset, {curve(wide.x), curve(wide.y), curve(wide.z)});
  return times_rows(to_srgb, {decode(shown.x), decode(shown.y), decode(shown.z)});
}

/// A power about middle grey, which stays as it is.
HWY_INLINE Vector with_contrast(const Vector& linear, float contrast) {
  const auto bend = [&](Float light) HWY_ATTR {
    constexpr float middle_grey = 0.18F;
    return only(light > 0.0F, pow(clamp(light * (1 / middle_grey), tiny, 1e6F), contrast) * middle_grey);
  };
  return {bend(linear.x), bend(linear.y), bend(linear.z)};
}

HWY_INLINE Vector within_unit(const Vector& color) { return min(max(color, grey(0.0F)), grey(1.0F)); }

/// The light that the screen is to give.
HWY_INLINE Vector rolled_off(Transfer transfer, const Vector& linear) {
  if (transfer == Transfer::filmic) return within_unit(pbr_neutral(linear));
  if (transfer == Transfer::aces) return within_unit(aces(linear));
  return within_unit(transfer == Transfer::agx ? agx(linear) : linear);
}

HWY_INLINE Vector encoded(Transfer transfer, const Vector& shown) {
  if (transfer == Transfer::linear) return shown;
  if (transfer == Transfer::gamma2) return {sqrt(shown.x), sqrt(shown.y), sqrt(shown.z)};
  return {srgb_encode(shown.x), srgb_encode(shown.y), srgb_encode(shown.z)};
}

/// A colour with straight alpha.
struct Covering {
  Vector color;
  Float alpha;
};

/// The curve applies to the colour of what is there, however little of the pixel it covers.
HWY_INLINE Covering exposed_mean(const TileColors& sum, int packet, int samples, float exposure, bool has_alpha) {
  if (!has_alpha) return {load_colors(sum, packet) * (exposure / static_cast<float>(samples)), 1.0F};
  Float hits = load_alpha(sum, packet);
  return {load_colors(sum, packet) * (exposure / max(hits, 1e-6F)),
          clamp(hits * (1 / static_cast<float>(samples)), 0.0F, 1.0F)};
}

HWY_NOINLINE void graded_levels(const TileColors& sum, int samples, const render::ToneMap& how, TileColors& out) {
  for (int packet = 0; packet < max_packets; ++packet) {
    Covering pixel = exposed_mean(sum, packet, samples, how.exposure, how.has_alpha);
    Vector color = pixel.color;
    if (how.balance) color = max(times_rows(*how.balance, color), grey(0.0F));
    if (how.contrast != 1) color = with_contrast(color, how.contrast);
    color = rolled_off(how.transfer, color);
    if (how.paper) color = mix(grey(*how.paper), color, pixel.alpha);
    store_colors(encoded(how.transfer, color), out, packet);
    store_alpha(how.paper ? Float(1.0F) : pixel.alpha, out, packet);
  }
}

/// What is added to each slot's level before it is rounded: Bayer's pattern, which is as large as a tile. Its mean is
/// 0 and it stays within half a step, so black and white stay as they are.
alignas(64) constexpr std::array<float, tile_pixels> dither_offsets = [] {
  std::array<float, tile_pixels> offsets{};
  for (int slot = 0; slot < tile_pixels; ++slot) {
    int rank = 0;
    for (int bit = 1; bit < tile_side; bit *= 2) {
      rank = 4 * rank + (((tile_x(slot) ^ tile_y(slot)) & bit) != 0 ? 2 : 0) + ((tile_y(slot) & bit) != 0 ? 1 : 0);
    }
    offsets[slot] = (static_cast<float>(rank) + 0.5F) / tile_pixels - 0.5F;
  }
  return offsets;
}();

/// `levels_of(packet)` gives a `Covering` from 0 to 1.
template <class Levels>
HWY_INLINE void write_pixels(const Levels& levels_of, bool dither, Pixel* out, std::size_t stride) {
  constexpr std::size_t pixel_bytes = 4;
  constexpr float halves_up = 1e-4F;
  alignas(64) std::array<std::int32_t, tile_pixels> pixels;
  for (int packet = 0; packet < max_packets; ++packet) {
    const std::size_t first = static_cast<std::size_t>(packet) * lanes;
    Covering levels = levels_of(packet);
    Float offset = dither ? load(&dither_offsets[first]) : Float(halves_up);
    Vector steps = mul_add(levels.color, 255.0F, grey(offset));
    store((nearest_int(mul_add(levels.alpha, 255.0F, halves_up)) << 24) | (nearest_int(steps.x) << 16) |
              (nearest_int(steps.y) << 8) | nearest_int(steps.z),
          &pixels[first]);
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

/// For the commonest curves with no grading, in one loop. `plain` leaves out alpha and dither too.
template <Transfer transfer, bool plain = false>
HWY_NOINLINE void tone_map_with(const TileColors& sum, int samples, const render::ToneMap& how, Pixel* out,
                                std::size_t stride) {
  if (!plain && !how.has_alpha && !how.dither) return tone_map_with<transfer, true>(sum, samples, how, out, stride);
  const auto levels_of = [&sum, samples, exposure = how.exposure, has_alpha = how.has_alpha](int packet)
                             HWY_ATTR HWY_FLATTEN {
                               Covering pixel = exposed_mean(sum, packet, samples, exposure, !plain && has_alpha);
                               return Covering{encoded(transfer, rolled_off(transfer, pixel.color)), pixel.alpha};
                             };
  write_pixels(levels_of, !plain && how.dither, out, stride);
}

HWY_NOINLINE void tone_map(const TileColors& sum, int samples, const render::ToneMap& how, Pixel* out,
                           std::size_t stride) {
  if (!how.balance && how.contrast == 1 && !how.paper) {
    switch (how.transfer) {
      case Transfer::linear: return tone_map_with<Transfer::linear>(sum, samples, how, out, stride);
      case Transfer::srgb: return tone_map_with<Transfer::srgb>(sum, samples, how, out, stride);
      case Transfer::filmic: return tone_map_with<Transfer::filmic>(sum, samples, how, out, stride);
      case Transfer::gamma2: return tone_map_with<Transfer::gamma2>(sum, samples, how, out, stride);
      case Transfer::aces:
      case Transfer::agx: break;
    }
  }
  TileColors levels;
  graded_levels(sum, samples, how, levels);
  const auto levels_of = [&](int packet) HWY_ATTR {
    return Covering{load_colors(levels, packet), load_alpha(levels, packet)};
  };
  write_pixels(levels_of, how.dither, out, stride);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
