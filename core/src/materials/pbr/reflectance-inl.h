// How strongly the base reflects, as a metal and as a dielectric (KHR_materials_ior and KHR_materials_specular).
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Reflectance : Layer {
  struct Parameters {
    Float metallic;
    Float roughness;
    Float ior_above_air;
    Float specular;
    Vector tint;
    Float fading;  ///< Of the reflection at a glance.
  } own;

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    Float ior = reader[&Material::ior];
    if (const Boundary* boundary = reader.boundary) {
      ior = select(boundary->nested, max(boundary->ratio, 1.0F / boundary->ratio), ior);
    }
    // Schlick's formula would keep a bright rim on glass that is hardly denser than what is around it. Fresnel's do
    // not.
    Float fading = reader.material.transmission > 0 ? only(ior >= 1.0F, max(5.0F - 4.0F * ior, 0.0F)) : 0.0F;
    return {reader.noted("metallic", reader[&Material::metallic] * reader.map<&Material::metallic_map>().color.z),
            reader.noted("roughness", reader[&Material::roughness] * reader.map<&Material::roughness_map>().color.y),
            reader.noted("ior", ior) - 1.0F,
            reader[&Material::specular_factor] * reader.map<&Material::specular_map>().alpha,
            reader[&Material::specular_color] * reader.map<&Material::specular_color_map>().color,
            fading};
  }

  HWY_INLINE void prepare(Stack& stack) const {
    stack.metallic = own.metallic;
    stack.roughness = own.roughness;
    stack.ior = own.ior_above_air + 1.0F;
    stack.metal = {stack.base, grey(1.0F)};
    stack.dielectric = {min(own.tint * head_on_reflectance(stack.ior, 1.0F), grey(1.0F)) * own.specular,
                        grey(own.specular * (1.0F - own.fading))};
    if (none(stack.inside)) return;
    // From within, the angle that counts is that in the air. Past the critical angle there is none.
    Float cosine = refraction(stack.cosine, stack.ior).cosine;
    Vector within = select(cosine > 0.0F, stack.dielectric.at(cosine), grey(1.0F));
    // Light still leaves a rough surface there, by its tilted microfacets. `Transmission` asks each of those itself.
    within = mix(within, stack.dielectric.f0, smoothstep(3.0F * own.roughness));
    stack.dielectric = {select(stack.inside, within, stack.dielectric.f0),
                        select(stack.inside, within, stack.dielectric.f90)};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
