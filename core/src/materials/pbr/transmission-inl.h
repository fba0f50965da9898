// Light that passes through the same microfacets (KHR_materials_transmission). Lights are only sampled on the viewer's
// side, so this lobe needs no value: what lies behind it is found by following it.
#pragma once

#include "materials/pbr/ggx-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Transmission : Layer {
  static constexpr LobeKind kind = LobeKind::transmitted;
  static constexpr std::string_view name = "transmission";

  struct Parameters {
    Float amount;
  } own;
  Vector albedo;

  static bool used(const Material& material) { return material.transmission > 0; }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    return {reader.noted("transmission",
                         reader[&Material::transmission] * reader.map<&Material::transmission_map>().color.x)};
  }

  HWY_INLINE void prepare(Stack& stack) {
    // A solid has two surfaces, which together tint as a thin wall does.
    Vector root(sqrt(stack.base.x), sqrt(stack.base.y), sqrt(stack.base.z));
    albedo = stack.reaching * select(stack.solid, root, stack.base) * own.amount;
    stack.reaching = stack.reaching * (1.0F - own.amount);
  }

  /// Microfacets turn a ray by as much as the index is above 1. At the usual 1.5, a thin wall blurs what passes it as
  /// it blurs its reflection.
  static HWY_INLINE Float blur(const Stack& stack) {
    return min(stack.roughness * sqrt(2.0F * abs(stack.ior - 1.0F)), 1.0F);
  }

  static HWY_INLINE Mask is_sharp(const Stack& stack) {
    return select(stack.ior < 1.0F, stack.roughness, min(blur(stack), stack.roughness)) < sharp_roughness;
  }

  /// A ray that its microfacet cannot let through is reflected, so no light is lost.
  static HWY_NOINLINE Vector sample(const Stack& stack, const Pair& random) {
    Vector facet = stack.normal;
    Float roughness = select(stack.solid, stack.roughness, blur(stack));
    if (Mask rough = squared(roughness) > least_alpha; any(rough)) {
      facet = select(rough, Ggx(stack.normal, stack.view, alpha_of(roughness)).sample_normal(random), facet);
    }
    Vector reflected = mirrored(stack.view, facet);
    Vector through_wall =
        mul_add(stack.normal, -dot(reflected, stack.normal) - abs(dot(reflected, stack.normal)), reflected);
    Float cosine = dot(stack.view, facet);
    Float ratio = select(stack.inside, stack.ior, 1.0F / stack.ior);
    Refraction split = refraction(cosine, ratio);
    Vector bent = select(split.cosine > 0.0F, refracted(-stack.view, facet, cosine, ratio, split), reflected);
    return select(stack.solid, bent, through_wall);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
