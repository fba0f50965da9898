// Functions beyond arithmetic.
#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <numbers>
#include "simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr float pi = std::numbers::pi_v<float>;

/// For positive numbers, to a relative error of 4e-6, which holds near 1 as well.
HWY_INLINE Float log2(Float x) {
  constexpr std::int32_t root_half = 0x3F3504F3;
  Int exponent = (bits_of(x) - root_half) & 0xFF800000U;
  Float mantissa = from_bits(bits_of(x) - exponent);
  Float s = (mantissa - 1.0F) / (mantissa + 1.0F);
  Float s2 = s * s;
  constexpr float k = 2 / std::numbers::ln2_v<float>;
  return mul_add(s, mul_add(s2, mul_add(s2, k / 5, k / 3), k), to_float(exponent) * 0x1p-23F);
}

/// For exponents from -126 to 127, to a relative error of 4e-6.
HWY_INLINE Float exp2(Float x) {
  Int whole = nearest_int(x);
  Float f = (x - to_float(whole)) * std::numbers::ln2_v<float>;
  Float f2 = f * f;
  Float series = mul_add(f2, mul_add(f2, mul_add(f, 1 / 120.0F, 1 / 24.0F), mul_add(f, 1 / 6.0F, 0.5F)), f + 1.0F);
  return from_bits(bits_of(series) + (whole << 23));
}

/// For a positive base.
HWY_INLINE Float pow(Float base, Float exponent) { return exp2(max(log2(base) * exponent, -100.0F)); }

/// e to the power of minus `x`, which is not negative.
HWY_INLINE Float decay(Float x) { return exp2(max(x * -std::numbers::log2e_v<float>, -100.0F)); }

HWY_INLINE Float squared(Float x) { return x * x; }

/// Rises from 0 to 1 as `t` does, and leaves both ends level.
HWY_INLINE Float smoothstep(Float t) {
  Float within = clamp(t, 0.0F, 1.0F);
  return within * within * (3.0F - 2.0F * within);
}

HWY_INLINE Float atan2(Float y, Float x) {
  Float flat = hn::Atan(FloatTag(), (min(abs(x), abs(y)) / max(max(abs(x), abs(y)), tiny)).raw);
  Float quadrant = select(abs(y) > abs(x), pi / 2 - flat, flat);
  return copy_sign(select(x < 0.0F, pi - quadrant, quadrant), y);
}

struct Pair {
  Float x, y;
};

/// The point that lies a share of a turn around the unit circle, to an error of 1e-5.
HWY_INLINE Pair on_circle(Float turn) {
  Float half = (turn - 0.5F) * pi;
  Float h2 = half * half;
  Float sine =
      half *
      mul_add(h2, mul_add(h2, mul_add(h2, mul_add(h2, 1 / 362880.0F, -1 / 5040.0F), 1 / 120.0F), -1 / 6.0F), 1.0F);
  Float sine2 = min(sine * sine, 1.0F);
  return {1.0F - 2.0F * sine2, 2.0F * sine * sqrt(1.0F - sine2)};
}

/// `across.x` and `across.y` along two axes at right angles to a unit normal. The axes are those of Duff et al. (2017).
HWY_INLINE Vector in_tangent_plane(const Vector& normal, const Pair& across) {
  Float sign = copy_sign(1.0F, normal.z);
  Float a = -1.0F / (sign + normal.z);
  Float b = normal.x * normal.y * a;
  Vector first(1.0F + sign * normal.x * normal.x * a, sign * b, -sign * normal.x);
  Vector second(b, sign + normal.y * normal.y * a, -normal.y);
  return mul_add(first, across.x, second * across.y);
}

HWY_INLINE Float srgb_encode(Float linear) {
  return select(linear <= 0.0031308F, linear * 12.92F, mul_add(pow(max(linear, tiny), 1 / 2.4F), 1.055F, -0.055F));
}

/// For levels from 0 to 1, to a relative error of 0.16%, which is a fifth of an 8-bit step at most.
HWY_INLINE Float srgb_decode(Float level) {
  Float curve = mul_add(mul_add(mul_add(level, 0.0956531F, -0.3259499F), level, 0.6805501F), level, 0.5157619F);
  return select(level <= 0.04045F, level * (1 / 12.92F), mul_add(mul_add(curve, level, 0.0330754F), level, 0.0009093F));
}

HWY_INLINE Vector srgb_decode(const Vector& color) {
  return {srgb_decode(color.x), srgb_decode(color.y), srgb_decode(color.z)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
