// The light model of docs/scenes.md. Each formula returns its named terms, for the picture and for `explain` alike.
#if defined(RAYDIAL_LIGHTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_LIGHTS_INL_H
#undef RAYDIAL_LIGHTS_INL_H
#else
#define RAYDIAL_LIGHTS_INL_H
#endif

#include "kernels/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Incident {
  Vector direction;  ///< L.
  Float distance;
  Float falloff;
  Float cone;
};

/// The share of a light that leaves it along a direction.
HWY_INLINE Float spot_cone(const FlatLight& light, const Vector& direction) {
  if (!light.spot) return 1.0F;
  Float t = clamp((dot(direction, light.direction) - light.cos_outer) * light.cone_sharpness, 0.0F, 1.0F);
  return t * t * (3.0F - 2.0F * t);
}

HWY_INLINE Incident incident(const FlatLight& light, const Vector& point) {
  if (light.directional) return {-Vector(light.direction), infinity, 1.0F, 1.0F};
  Vector to_light = Vector(light.position) - point;
  Float distance = sqrt(squared_length(to_light));
  Float inverse = 1.0F / distance;
  Vector direction = to_light * inverse;
  return {direction, distance, light.falls_off ? inverse * inverse : 1.0F, spot_cone(light, -direction)};
}

/// R.V or N.H. `view` is the ray's direction, which is -V.
HWY_INLINE Float highlight_cosine(const Vector& normal, const Vector& view, const Vector& to_light, Float n_dot_l,
                                  Mask blinn) {
  Float n_dot_view = dot(normal, view);
  Float l_dot_view = dot(to_light, view);
  Float r_dot_v = mul_add(n_dot_l * -2.0F, n_dot_view, l_dot_view);
  if (none(blinn)) return r_dot_v;
  return select(blinn, (n_dot_l - n_dot_view) / sqrt(max(2.0F - 2.0F * l_dot_view, 1e-12F)), r_dot_v);
}

/// The cosine to the power of shininess; 0 where that is below 1e-6, so that most packets need no power at all.
HWY_INLINE Float highlight_of(Float cosine, Float shininess, Mask lit) {
  Mask shows = lit & (cosine > 0.0F) & ((1.0F - cosine) * shininess < 14.0F);
  if (none(shows)) return 0.0F;
  return only(shows, pow(clamp(cosine, tiny, 1.0F), shininess));
}

struct LightTerms {
  Incident in;
  Float n_dot_l;
  Float highlight_cosine;
  Mask lit;
  Float diffuse;   ///< To be multiplied by the light's colour and the base.
  Float specular;  ///< To be multiplied by the light's colour.
};

HWY_INLINE LightTerms light_terms(const FlatLight& light, const Surface& surface, const Vector& view,
                                  const Coefficients& material, Mask reached, bool highlights) {
  LightTerms terms;
  terms.in = incident(light, surface.origin);
  terms.n_dot_l = dot(surface.normal, terms.in.direction);
  terms.lit = reached & (terms.n_dot_l > 0.0F);
  Float strength = only(terms.lit, terms.in.falloff * terms.in.cone);
  terms.diffuse = strength * material[&FlatMaterial::diffuse] * terms.n_dot_l;
  terms.highlight_cosine = terms.specular = 0.0F;
  if (highlights) {
    terms.highlight_cosine = highlight_cosine(surface.normal, view, terms.in.direction, terms.n_dot_l,
                                              material[&FlatMaterial::blinn] > 0.0F);
    terms.specular = strength * material[&FlatMaterial::specular] *
                     highlight_of(terms.highlight_cosine, material[&FlatMaterial::shininess], terms.lit);
  }
  return terms;
}

struct Refraction {
  Float reflectance;  ///< Fresnel's, for unpolarised light: 1 at total internal reflection.
  Float cosine;       ///< Of the refracted ray.
};

/// `ratio` is the index of refraction before the surface over that behind it.
HWY_INLINE Refraction refraction(Float cosine, Float ratio) {
  Float squared = 1.0F - ratio * ratio * (1.0F - cosine * cosine);
  Float behind = sqrt(max(squared, 0.0F));
  Float s = (ratio * cosine - behind) / (ratio * cosine + behind + tiny);
  Float p = (cosine - ratio * behind) / (cosine + ratio * behind + tiny);
  return {select(squared > 0.0F, 0.5F * (s * s + p * p), 1.0F), behind};
}

/// The share of the light from an emitter that one of the two ways of finding it answers for: the power heuristic.
HWY_INLINE Float share_of(Float own_chance, Float other_chance) {
  Float ratio = min(other_chance / max(own_chance, tiny), 1e15F);
  return 1.0F / mul_add(ratio, ratio, 1.0F);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
