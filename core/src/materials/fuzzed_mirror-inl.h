// The metal of Ray Tracing in One Weekend: a mirror whose reflected ray is moved by a random vector.
#pragma once

#include "materials/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct FuzzedMirrorBsdf {
  /// Below this much fuzz it shows a clear image.
  static constexpr float clear_fuzz = 0.05F;

  /// `mirror` is the lobe with no fuzz, and `depth` a third random number. A ray that is moved below the surface is
  /// lost.
  static HWY_INLINE DeltaLobe sample(const Surface& surface, const BookSurface& book, const DeltaLobe& mirror,
                                     const Pair& random, Float depth) {
    constexpr float all_around = 2;
    Float length = book.fuzz * select(book.fuzz_within, pow(max(depth, tiny), 1 / 3.0F), 1.0F);
    Mask is_fuzzed = book.fuzz > 0.0F;
    Vector moved = mul_add(sample_cone(mirror.direction, all_around, random), length, mirror.direction);
    return {select(is_fuzzed, moved, mirror.direction),
            only(~is_fuzzed | (dot(moved, surface.normal) > 0.0F), mirror.weight)};
  }

  /// That of the GGX lobe which looks most like it.
  static HWY_INLINE Float roughness(const BookSurface& book) { return 0.62F * sqrt(book.fuzz); }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
