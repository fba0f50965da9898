// The mirror of Phong's materials, which is tinted by their colour.
#pragma once

#include "materials/phong-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct MirrorBsdf {
  static HWY_INLINE DeltaLobe sample(const Surface& surface, const Vector& incoming, const Coefficients& material) {
    return {mul_add(surface.normal, 2.0F * abs(dot(surface.normal, incoming)), incoming),
            surface.base * material[&PhongCoefficients::mirror]};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
