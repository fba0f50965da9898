// A square in the plane y = 0.
#pragma once

#include "shapes/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Square : Sheet<Square> {
  static constexpr Shape shape = Shape::square;
  static constexpr ShapeTraits traits{.flat = true, .straight_edges = true};

  static HWY_INLINE Float spread(Float x, Float z) { return max(abs(x), abs(z)); }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
