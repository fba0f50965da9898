// How much light a smooth boundary reflects, and where the rest goes.
#pragma once

#include "simd/maths-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Refraction {
  Float reflectance;  ///< Fresnel's, for unpolarised light: 1 at total internal reflection.
  Float cosine;       ///< Of the refracted ray.
};

/// `ratio` is the index of refraction before the surface over that behind it.
HWY_INLINE Refraction refraction(Float cosine, Float ratio) {
  Float cosine2 = 1.0F - ratio * ratio * (1.0F - cosine * cosine);
  Float behind = sqrt(max(cosine2, 0.0F));
  Float s = (ratio * cosine - behind) / (ratio * cosine + behind + tiny);
  Float p = (cosine - ratio * behind) / (cosine + ratio * behind + tiny);
  return {select(cosine2 > 0.0F, 0.5F * (s * s + p * p), 1.0F), behind};
}

/// `incoming` points at the surface.
HWY_INLINE Vector refracted(const Vector& incoming, const Vector& normal, Float cosine, Float ratio,
                            const Refraction& split) {
  return mul_add(normal, ratio * cosine - split.cosine, incoming * ratio);
}

/// Reflectance head-on and at a glance, between which Schlick's formula blends.
struct Schlick {
  Vector f0, f90;

  static HWY_INLINE Float glance(Float cosine) {
    Float rest = clamp(1.0F - cosine, 0.0F, 1.0F);
    return squared(squared(rest)) * rest;
  }
  [[nodiscard]] HWY_INLINE Vector at(Float cosine) const { return mix(f0, f90, glance(cosine)); }
};

HWY_INLINE Schlick mix(const Schlick& a, const Schlick& b, Float t) {
  return {mix(a.f0, b.f0, t), mix(a.f90, b.f90, t)};
}

/// Of a clear coat, whose index of refraction is 1.5.
constexpr float coat_reflectance = 0.04F;

/// The share of a surface's own glow that gets out through this much clear coat (KHR_materials_clearcoat).
HWY_INLINE Float through_coat(Float amount, Float cosine) {
  return 1.0F - amount * mix(coat_reflectance, 1.0F, Schlick::glance(cosine));
}

HWY_INLINE Float head_on_reflectance(Float ior, Float other_ior) {
  return squared((ior - other_ior) / (ior + other_ior));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
