// A film so thin that its two reflections interfere (KHR_materials_iridescence), after Belcour and Barla (2017).
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Iridescence : Layer {
  struct Parameters {
    Float amount;
    Float ior_above_air;
    Float thickness;  ///< In nanometres.
  } own;

  static bool used(const Material& material) { return material.iridescence > 0; }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    Float amount = reader[&Material::iridescence] * reader.map<&Material::iridescence_map>().color.x;
    Float thickness =
        mix(reader[&Material::iridescence_thickness_minimum], reader[&Material::iridescence_thickness_maximum],
            reader.map<&Material::iridescence_thickness_map>().color.y);
    return {reader.noted("iridescence", only(thickness > 0.0F, amount)), reader[&Material::iridescence_ior] - 1.0F,
            reader.noted("film thickness", thickness)};
  }

  /// The film's colour is worked out for the angle of view, and holds for all microfacets.
  HWY_NOINLINE void prepare(Stack& stack) const {
    Float ior = own.ior_above_air + 1.0F;
    Float cosine = refraction(stack.cosine, 1.0F / ior).cosine;
    Float top = mix(head_on_reflectance(ior, 1.0F), 1.0F, Schlick::glance(stack.cosine));
    Float detour = 2.0F * ior * own.thickness * cosine;
    Vector once = sensitivity(detour);
    Vector twice = sensitivity(2.0F * detour);
    const auto channel = [&](Float base, Float first, Float second) HWY_ATTR {
      Float root = sqrt(clamp(base, 0.0F, 0.9999F));
      Float base_ior = (1.0F + root) / (1.0F - root);
      Float bottom = mix(head_on_reflectance(base_ior, ior), 1.0F, Schlick::glance(cosine));
      Float round_trip = clamp(top * bottom, 1e-5F, 0.9999F);
      Float from_below = squared(1.0F - top) * bottom / (1.0F - round_trip);
      // A reflection off a denser medium turns the wave over.
      Float amplitude = select(base_ior < ior, sqrt(round_trip), -sqrt(round_trip));
      Float fringes = 2.0F * (from_below - (1.0F - top)) * amplitude * mul_add(amplitude, second, first);
      return clamp(top + from_below + fringes, 0.0F, 1.0F);
    };
    for (Schlick* fresnel : {&stack.dielectric, &stack.metal}) {
      Vector film(channel(fresnel->f0.x, once.x, twice.x), channel(fresnel->f0.y, once.y, twice.y),
                  channel(fresnel->f0.z, once.z, twice.z));
      *fresnel = mix(*fresnel, {film, film}, only(~stack.inside, own.amount));
    }
  }

 private:
  /// The eye's response, in linear sRGB, to fringes from a detour of this many nanometres. It is the Fourier transform
  /// of Gaussians that were fitted to the CIE's curves.
  static HWY_INLINE Vector sensitivity(Float detour) {
    const auto gaussian = [&](float height, float per_metre, float variance) HWY_ATTR {
      Float metres = detour * 1e-9F;
      Float turns = metres * per_metre + 0.5F;
      return on_circle(turns - floor(turns)).x * decay(squared(metres * (2 * pi)) * variance) *
             (height * std::sqrt(2 * pi * variance) / 1.0685e-7F);
    };
    Vector xyz(gaussian(5.4856e-13F, 1.6810e6F, 4.3278e9F) + gaussian(9.7470e-14F, 2.2399e6F, 4.5282e9F),
               gaussian(4.4201e-13F, 1.7953e6F, 9.3046e9F), gaussian(5.2481e-13F, 2.2084e6F, 6.6121e9F));
    return times_rows({{{3.2404542F, -1.5371385F, -0.4985314F},
                        {-0.9692660F, 1.8760108F, 0.0415560F},
                        {0.0556434F, -0.2040259F, 1.0572252F}}},
                      xyz);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
