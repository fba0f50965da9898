// The base's own highlight. A metal keeps all that it does not reflect; a dielectric hands it on.
#pragma once

#include "materials/pbr/ggx-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Specular : MicrofacetLobe {
  static constexpr std::string_view name = "specular";

  HWY_INLINE void prepare(Stack& stack) {
    Float across = alpha_of(stack.roughness);
    Float along = mix(across, 1.0F, stack.stretch);
    facets = Ggx(stack.normal, stack.tangent, stack.view, {along, across});
    roughness = select(stack.stretch > 0.0F, sqrt(sqrt(0.5F * (along * along + across * across))), stack.roughness);
    const GgxAlbedo table(stack.cosine, roughness);
    Schlick dielectric = table.compensated(stack.dielectric);
    fresnel = mix(dielectric, table.compensated(stack.metal), stack.metallic);
    weight = stack.reaching;
    albedo = weight * table.of(fresnel);
    stack.reaching = stack.reaching * ((1.0F - stack.metallic) * max(1.0F - largest(table.of(dielectric)), 0.0F));
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
