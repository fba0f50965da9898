// The dielectric of Ray Tracing in One Weekend. It bends rays at every surface, and stops shadow rays.
#pragma once

#include "materials/fresnel-inl.h"
#include "materials/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct SchlickGlassBsdf {
  /// Puts its lobes in its own lanes of `lobes`. In One Weekend, Schlick's formula takes the angle of the ray that
  /// arrives, even if that is in the glass. In The Ray Tracer Challenge it takes the angle outside.
  static HWY_NOINLINE void add_lobes(const Surface& surface, const BookSurface& book, const Vector& incoming,
                                     DeltaLobes& lobes) {
    Float ratio = book.index_ratio;
    Mask own = ratio > 0.0F;
    if (none(own)) return;
    Float cosine = clamp(-dot(surface.normal, incoming), 0.0F, 1.0F);
    Refraction split = refraction(cosine, ratio);
    Float glance = Schlick::glance(select(book.angle_outside & (ratio > 1.0F), split.cosine, cosine));
    Float reflectance = select(split.cosine > 0.0F, mix(head_on_reflectance(ratio, 1.0F), 1.0F, glance), 1.0F);
    lobes.reflected.weight = select(own, grey(reflectance), lobes.reflected.weight);
    lobes.refracted = {
        select(own, refracted(incoming, surface.normal, cosine, ratio, split), lobes.refracted.direction),
        select(own, surface.base * (1.0F - reflectance), lobes.refracted.weight)};
    lobes.is_glass = own | lobes.is_glass;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
