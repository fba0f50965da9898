// A clear varnish with a roughness and a normal of its own (KHR_materials_clearcoat).
#pragma once

#include "materials/bumps-inl.h"
#include "materials/pbr/ggx-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Clearcoat : MicrofacetLobe {
  static constexpr std::string_view name = "clearcoat";

  struct Parameters {
    Float amount;
    Float roughness;
    Vector normal;
  } own;

  static bool used(const Material& material) { return material.clearcoat > 0; }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    return {reader.noted("clearcoat", reader[&Material::clearcoat] * reader.map<&Material::clearcoat_map>().color.x),
            reader.noted("clearcoat roughness", reader[&Material::clearcoat_roughness] *
                                                    reader.map<&Material::clearcoat_roughness_map>().color.y),
            reader.normal_from<&Material::clearcoat_normal_map>(&Material::clearcoat_normal_scale)};
  }

  HWY_INLINE void prepare(Stack& stack) {
    roughness = own.roughness;
    Vector normal = mirroring_above(stack.ground, facing_viewer(own.normal, stack.view), stack.view);
    facets = Ggx(normal, stack.view, alpha_of(roughness));
    fresnel = {grey(coat_reflectance), grey(1.0F)};
    weight = stack.reaching * own.amount;
    albedo = weight * GgxAlbedo(facets.n_dot_v(), roughness).of(fresnel);
    stack.reaching = stack.reaching - albedo;
    stack.escaping = stack.escaping * through_coat(own.amount, facets.n_dot_v());
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
