// Texture coordinates for any surface: those of the side of a box that it faces, as seen from outside.
#pragma once

#include "textures/flat_pattern.hpp"
#include "textures/footprint-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// By axis. Where a surface faces two or three sides nearly alike, their pictures fade into each other.
struct BoxSides {
  std::array<TextureContext, 3> contexts;
  std::array<Float, 3> weights;  ///< They add up to 1.

  /// That of the side which counts most.
  [[nodiscard]] HWY_INLINE TextureContext main() const {
    Mask x = weights[0] >= max(weights[1], weights[2]);
    return select(x, contexts[0], select(weights[1] >= weights[2], contexts[1], contexts[2]));
  }

  [[nodiscard]] HWY_INLINE Mask blended() const { return max(weights[0], max(weights[1], weights[2])) < 0.9999F; }
};

HWY_NOINLINE void project_on_box(const OwnSpace& space, const Vector& point, const Vector& outward,
                                 const PixelSpan& span, BoxSides& sides) {
  constexpr float fade_start = 0.7F;  // A side begins to show where it is faced this much, against the main one.
  Vector own = times_rows(space.rows, point - space.origin);
  Vector facing = times_rows(space.axes, outward);
  Vector weights = max(abs(facing) * (1.0F / max(largest(abs(facing)), tiny)) - grey(fade_start), grey(0.0F));
  weights = weights * weights;
  weights = weights * (1.0F / max(weights.x + weights.y + weights.z, tiny));
  sides.weights = {weights.x, weights.y, weights.z};
  const auto side = [&](const Vector& right, const Vector& top) HWY_ATTR {
    const auto gradient = [&](const Vector& axis) HWY_ATTR {
      Vector whole = times_columns(space.rows, axis);
      return mul_add(outward, -dot(whole, outward), whole);
    };
    TexCoords coords{dot(own, right), dot(own, top), gradient(right), gradient(top)};
    return TextureContext{coords, footprint_of(coords, span)};
  };
  sides.contexts[0] = side({0.0F, 0.0F, copy_sign(1.0F, -facing.x)}, Float3{0, 1, 0});
  sides.contexts[1] = side(Float3{1, 0, 0}, {0.0F, 0.0F, copy_sign(1.0F, -facing.y)});
  sides.contexts[2] = side({copy_sign(1.0F, facing.z), 0.0F, 0.0F}, Float3{0, 1, 0});
}

/// The tangent of a mesh that has no coordinates: level on its walls, as if it had been turned on a lathe, and along x
/// on its top.
HWY_INLINE Vector level_tangent(const OwnSpace& space, const Vector& normal) {
  Vector level = cross(normalize_any(space.axes[1]), normal);
  return normalize_any(select(dot(level, level) > 1e-3F, level, Vector(space.axes[0])));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
