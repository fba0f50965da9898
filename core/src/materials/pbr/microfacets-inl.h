// Microfacets as pbrt and Mitsuba have them, with a choice of distribution in each lane.
#pragma once

#include "materials/pbr/ggx-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Fresnel's reflectance of a metal whose index of refraction is `real` + i `imaginary`.
HWY_NOINLINE Float conductor_reflectance(Float cosine, Float real, Float imaginary) {
  Float cosine2 = cosine * cosine;
  Float sine2 = 1.0F - cosine2;
  Float difference = real * real - imaginary * imaginary - sine2;
  Float modulus = sqrt(squared(difference) + squared(2.0F * real * imaginary));
  Float mixed = 2.0F * cosine * sqrt(max(0.5F * (modulus + difference), 0.0F));
  Float s = (modulus + cosine2 - mixed) / (modulus + cosine2 + mixed + tiny);
  Float sum = modulus * cosine2 + sine2 * sine2;
  return 0.5F * s * (1.0F + (sum - mixed * sine2) / (sum + mixed * sine2 + tiny));
}

/// All directions are in the surface's frame, whose z is the normal.
struct Microfacets {
  Vector view;
  Pair alpha;
  Mask is_beckmann;
  Mask is_separable;  ///< What hides a facet from the viewer has no bearing on what hides it from the light.

  /// D, for a facet's unit normal.
  [[nodiscard]] HWY_NOINLINE Float distribution(const Vector& facet) const {
    Float across = squared(facet.x / alpha.x) + squared(facet.y / alpha.y);
    Float up = max(facet.z * facet.z, 1e-8F);
    Float shape = select(is_beckmann, decay(across / up) / (up * up), 1.0F / squared(across + up));
    return only(facet.z > 0.0F, shape / (pi * alpha.x * alpha.y));
  }

  /// G, for light on either side.
  [[nodiscard]] HWY_NOINLINE Float masking(const Vector& light) const {
    Float seen = hidden(view);
    Float lit = hidden(light);
    return 1.0F / (1.0F + seen + lit + only(is_separable, seen * lit));
  }

  /// GGX draws among the facets that the viewer sees, and Beckmann's distribution among all.
  [[nodiscard]] HWY_NOINLINE Vector sample(const Pair& random) const {
    Vector visible = Ggx(Float3{0, 0, 1}, Float3{1, 0, 0}, view, alpha).sample_normal(random);
    Float slope = sqrt(max(log2(max(1.0F - random.x, 1e-7F)) * -std::numbers::ln2_v<float>, 0.0F));
    Pair rim = on_circle(random.y);
    return select(is_beckmann, normalize({rim.x * slope * alpha.x, rim.y * slope * alpha.y, 1.0F}), visible);
  }

  /// The pdf of `sample`, over D.
  [[nodiscard]] HWY_NOINLINE Float pdf_share(const Vector& facet) const {
    return select(is_beckmann, facet.z, dot(view, facet) / (view.z * (1.0F + hidden(view))));
  }

  /// What a ray that goes on from a sampled facet is multiplied by, besides its Fresnel term.
  [[nodiscard]] HWY_INLINE Float weight(const Vector& facet, const Vector& light) const {
    Float facing = dot(view, facet);
    return only(facing > 0.0F, masking(light) * facing / max(view.z * pdf_share(facet), 1e-12F));
  }

  struct Passage {
    Vector direction;
    Float weight;
  };

  /// `ratio` is as for `refraction`.
  [[nodiscard]] HWY_NOINLINE Passage pass(const Vector& facet, Float ratio) const {
    Float cosine = max(dot(view, facet), 0.0F);
    Refraction split = refraction(cosine, ratio);
    Vector bent = refracted(-view, facet, cosine, ratio, split);
    return {bent, only(bent.z < 0.0F, (1.0F - split.reflectance) * weight(facet, bent))};
  }

 private:
  /// Smith's Λ. Beckmann's is the fit of Walter and others (2007).
  [[nodiscard]] HWY_NOINLINE Float hidden(const Vector& way) const {
    Float slope2 = (squared(way.x * alpha.x) + squared(way.y * alpha.y)) / max(way.z * way.z, 1e-12F);
    Float a = 1.0F / sqrt(max(slope2, 1e-12F));
    Float beckmann = only(a < 1.6F, (1.0F - 1.259F * a + 0.396F * a * a) / (3.535F * a + 2.181F * a * a));
    return select(is_beckmann, beckmann, 0.5F * (sqrt(1.0F + slope2) - 1.0F));
  }
};

/// What a rough varnish lets through. The tables are for an index of 1.5, and smooth varnishes scale them to others.
class Varnish {
 public:
  /// Of the light that comes from outside at this cosine.
  static HWY_NOINLINE Float passed(Float cosine, Float roughness, Float ior, Mask is_beckmann) {
    Float usual = 0.0F;
    if (any(is_beckmann)) usual = passing<true>().at(cosine, roughness);
    if (!all(is_beckmann)) usual = select(is_beckmann, usual, passing<false>().at(cosine, roughness));
    Float typical = mix(max(cosine, 1e-3F), 0.8F, min(squared(roughness), 0.5F));
    Float own = 1.0F - refraction(typical, 1.0F / ior).reflectance;
    return select(roughness > 0.0F, min(usual * own / (1.0F - refraction(typical, 1 / usual_ior).reflectance), 1.0F),
                  own);
  }

  /// Of the light that comes from all ways below a smooth one, by the fit of Egan and Hilgeman (1973).
  static HWY_INLINE Float kept(Float ior) {
    return clamp(-1.4399F / (ior * ior) + 0.7099F / ior + 0.6681F + 0.0636F * ior, 0.0F, 0.99F);
  }

  static HWY_NOINLINE Float kept(Float roughness, Float ior, Mask is_beckmann) {
    // The table is a little off where total reflection sets in sharply, so a smooth varnish is measured against it.
    const auto scale = [&](const AlbedoTable& table) HWY_ATTR {
      return table.at(1.0F, roughness) / mix(table.at(1.0F, 0.0F), kept(usual_ior), smoothstep(4.0F * roughness));
    };
    Float share = 1.0F;
    if (any(is_beckmann)) share = scale(keeping<true>());
    if (!all(is_beckmann)) share = select(is_beckmann, share, scale(keeping<false>()));
    // Roughness costs a denser varnish less. The power is fitted for indices from 1.33 to 2.5.
    share = pow(max(share, 1e-3F), pow(kept(usual_ior) / max(kept(ior), 0.05F), 1.2F));
    // Mitsuba's own sum for a rough varnish comes to this share of the integral, and its pictures show it.
    constexpr float summed_share = 63 / 64.0F;
    return kept(ior) * select(roughness > 0.0F, share * summed_share, 1.0F);
  }

 private:
  static constexpr float usual_ior = 1.5F;

  static HWY_INLINE Microfacets facets_at(Float cosine, Float roughness, bool is_beckmann) {
    Float alpha = alpha_of(roughness);
    return {
        {sqrt(max(1.0F - cosine * cosine, 0.0F)), 0.0F, cosine}, {alpha, alpha}, mask_of(is_beckmann), mask_of(true)};
  }

  template <bool is_beckmann>
  static Float estimate_passed(Float cosine, Float roughness, const Pair& random) {
    Microfacets facets = facets_at(cosine, roughness, is_beckmann);
    return facets.pass(facets.sample(random), 1 / usual_ior).weight;
  }

  template <bool is_beckmann>
  static Float estimate_reflected(Float cosine, Float roughness, const Pair& random) {
    Microfacets facets = facets_at(cosine, roughness, is_beckmann);
    Vector facet = facets.sample(random);
    Vector light = mirrored(facets.view, facet);
    return only(light.z > 0.0F,
                refraction(max(dot(facets.view, facet), 0.0F), usual_ior).reflectance * facets.weight(facet, light));
  }

  /// The mean of that over all cosines.
  template <bool is_beckmann>
  static Float estimate_kept(Float /*cosine*/, Float roughness, const Pair& random) {
    static const AlbedoTable reflected(estimate_reflected<is_beckmann>);
    return reflected.at(sqrt(random.x), roughness);
  }

  template <bool is_beckmann>
  static const AlbedoTable& passing() {
    static const AlbedoTable table(estimate_passed<is_beckmann>);
    return table;
  }

  template <bool is_beckmann>
  static const AlbedoTable& keeping() {
    static const AlbedoTable table(estimate_kept<is_beckmann>);
    return table;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
