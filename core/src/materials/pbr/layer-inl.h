// glTF's material is a stack of layers. Light goes down through them, and each takes its share and hands on the rest.
#pragma once

#include "materials/fresnel-inl.h"
#include "materials/reader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What the layers above leave for the next one.
struct Stack {
  Vector view;  ///< V, away from the surface.
  Vector normal;
  Vector matte_normal;
  Vector ground;  ///< The true normal, if a map bends the others. Otherwise 0.
  Float cosine;   ///< N.V, which is positive.
  Vector base;
  Float metallic;
  Float roughness;
  Float ior;
  Vector reaching;  ///< The share of the light that gets this far.
  Float escaping;   ///< The share of the glow from below that gets out.
  Float openness;   ///< The share of the surroundings that the model's maker says are in sight.
  Mask solid;       ///< Light that passes is bent, and stays inside.
  Mask inside;      ///< The ray came through the solid.
  Vector tangent;   ///< Along which the highlight is stretched.
  Float stretch;
  Schlick dielectric, metal;
};

/// Smooth and mapped normals may face away from the viewer, where no microfacet could be seen.
HWY_INLINE Vector facing_viewer(const Vector& normal, const Vector& view) {
  return normalize(mul_add(view, max(0.02F - dot(normal, view), 0.0F), normal));
}

enum class LobeKind { none, diffuse, glossy, transmitted };

struct LobeValue {
  Vector value;  ///< pi f cos(theta).
  Float pdf;
};

/// A layer has:
///   `used(material)`, whether it does anything, so that other materials do not pay for it;
///   `Parameters`, a struct of lanes that does nothing when they are 0, and `read(reader)`, which makes them;
///   `prepare(stack)`, which takes its share.
/// One whose `kind` is not `none` is a lobe, and also has a `name`, the `albedo` that `prepare` leaves, and
/// `sample(stack, random)`, which draws a direction. A lobe that reflects has `evaluate(stack, to_light, notes)`, and
/// `blurred(stack)`.
struct Layer {
  static constexpr LobeKind kind = LobeKind::none;
  static bool used(const Material& /*material*/) { return true; }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
