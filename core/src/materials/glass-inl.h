// The glass of Phong's materials: smooth, and tinted by their colour at each surface.
#pragma once

#include "materials/fresnel-inl.h"
#include "materials/mirror-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct GlassBsdf {
  /// Adds its reflection to the mirror's, which goes the same way.
  static HWY_INLINE DeltaLobes sample(const Surface& surface, const SurfaceDetail& detail, const Vector& incoming,
                                      const Coefficients& material, const DeltaLobe& mirror) {
    Float glass = material[&PhongCoefficients::glass];
    if (none(glass > 0.0F)) return {mirror, {incoming, grey(0.0F)}, mask_of(false)};
    Float cosine = clamp(-dot(surface.normal, incoming), 0.0F, 1.0F);
    Float ior = material[&PhongCoefficients::ior];
    Float ratio = select(detail.entering | ~detail.solid, 1.0F / ior, ior);
    Refraction split = refraction(cosine, ratio);
    // A sheet has two faces so close that the ray goes straight on.
    Vector onwards = select(detail.solid, refracted(incoming, surface.normal, cosine, ratio, split), incoming);
    return {{mirror.direction, mirror.weight + grey(glass * split.reflectance)},
            {onwards, surface.base * (glass * (1.0F - split.reflectance))},
            glass > 0.0F};
  }

  /// For a shadow ray, which goes straight through.
  static HWY_INLINE Vector transparency(const Surface& surface, const Vector& incoming, const Coefficients& material) {
    Refraction split = refraction(abs(dot(surface.normal, incoming)), 1.0F / material[&PhongCoefficients::ior]);
    return surface.base * (material[&PhongCoefficients::glass] * (1.0F - split.reflectance));
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
