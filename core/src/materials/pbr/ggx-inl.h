// Reflection from microfacets whose normals follow the GGX distribution, with height-correlated Smith masking.
#pragma once

#include "materials/pbr/albedo_table-inl.h"
#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A perfect mirror would have no highlight from a lamp. This one blurs by a tenth of a degree.
constexpr float least_alpha = 0.002F;

/// Below this roughness a lobe's image counts as sharp.
constexpr float sharp_roughness = 0.1F;

HWY_INLINE Float alpha_of(Float roughness) { return max(squared(roughness), least_alpha); }

/// The microfacets as they are seen from one direction.
class Ggx {
 public:
  struct Terms {
    Float distribution;  ///< D.
    Float masking;       ///< G.
    Float v_dot_h;
    Float value;  ///< pi D G / (4 N.V).
    Float pdf;
  };

  Ggx() = default;
  HWY_INLINE Ggx(const Vector& normal, const Vector& tangent, const Vector& view, const Pair& alpha)
      : tangent_(tangent), bitangent_(cross(normal, tangent)), normal_(normal), alpha_(alpha) {
    view_ = to_frame(view);
    view_length_ = stretched_length(view_);
  }
  HWY_INLINE Ggx(const Vector& normal, const Vector& view, Float alpha)
      : Ggx(normal, in_tangent_plane(normal, {1.0F, 0.0F}), view, {alpha, alpha}) {}

  HWY_INLINE void widen(Float least) {
    alpha_ = {max(alpha_.x, least), max(alpha_.y, least)};
    view_length_ = stretched_length(view_);
  }

  [[nodiscard]] HWY_INLINE const Vector& normal() const { return normal_; }
  [[nodiscard]] HWY_INLINE Float n_dot_v() const { return view_.z; }

  [[nodiscard]] HWY_INLINE Terms evaluate(const Vector& to_light) const {
    Vector light = to_frame(to_light);
    Mask above = light.z > 0.0F;
    Vector half = light + view_;
    Float half_squared = squared_length(half);
    Float area = alpha_.x * alpha_.y;
    Vector slope(half.x * alpha_.y, half.y * alpha_.x, half.z * area);
    Float distribution = area * squared(area * half_squared / squared_length(slope)) * (1 / pi);
    Float visibility = only(above, 0.5F / mul_add(light.z, view_length_, view_.z * stretched_length(light)));
    return {distribution, 4.0F * light.z * view_.z * visibility, 0.5F * sqrt(half_squared),
            pi * distribution * visibility * light.z,
            only(half.z > 0.0F, distribution / (2.0F * (view_.z + view_length_)))};
  }

  /// A normal among those that the viewer sees, by the spherical caps of Dupuy and Benyoub (2023).
  [[nodiscard]] HWY_INLINE Vector sample_normal(const Pair& random) const {
    Vector view = Vector(view_.x * alpha_.x, view_.y * alpha_.y, view_.z) * (1.0F / view_length_);
    Float height = (1.0F - random.x) * (1.0F + view.z) - view.z;
    Float radius = sqrt(max(1.0F - height * height, 0.0F));
    Pair rim = on_circle(random.y);
    return normalize(
        mul_add(tangent_, mul_add(rim.x, radius, view.x) * alpha_.x,
                mul_add(bitangent_, mul_add(rim.y, radius, view.y) * alpha_.y, normal_ * max(height + view.z, 1e-6F))));
  }

 private:
  [[nodiscard]] HWY_INLINE Vector to_frame(const Vector& v) const {
    return {dot(v, tangent_), dot(v, bitangent_), dot(v, normal_)};
  }
  [[nodiscard]] HWY_INLINE Float stretched_length(const Vector& v) const {
    return sqrt(squared_length({v.x * alpha_.x, v.y * alpha_.y, v.z}));
  }

  Vector tangent_, bitangent_, normal_, view_;
  Pair alpha_;
  Float view_length_;
};

/// The albedo of the microfacets under any Fresnel factor.
class GgxAlbedo {
 public:
  HWY_INLINE GgxAlbedo(Float cosine, Float roughness) {
    static const AlbedoTable whole(estimate<false>);
    static const AlbedoTable glancing(estimate<true>);
    whole_ = whole.at(cosine, roughness);
    glancing_ = glancing.at(cosine, roughness);
  }

  /// Puts back the light that would leave after several bounces among the microfacets (Turquin 2019).
  [[nodiscard]] HWY_INLINE Schlick compensated(const Schlick& fresnel) const {
    Vector gain = mul_add(fresnel.f0, 1.0F / whole_ - 1.0F, grey(1.0F));
    return {fresnel.f0 * gain, fresnel.f90 * gain};
  }

  [[nodiscard]] HWY_INLINE Vector of(const Schlick& fresnel) const {
    return mul_add(fresnel.f0, whole_ - glancing_, fresnel.f90 * glancing_);
  }

 private:
  template <bool glancing>
  static Float estimate(Float cosine, Float roughness, const Pair& random) {
    Vector view(sqrt(max(1.0F - cosine * cosine, 0.0F)), 0.0F, cosine);
    const Ggx facets(Float3{0, 0, 1}, view, alpha_of(roughness));
    Ggx::Terms terms = facets.evaluate(mirrored(view, facets.sample_normal(random)));
    return terms.value / max(pi * terms.pdf, tiny) * (glancing ? Schlick::glance(terms.v_dot_h) : 1.0F);
  }

  Float whole_, glancing_;
};

/// What the specular lobe and the clearcoat share.
struct MicrofacetLobe : Layer {
  static constexpr LobeKind kind = LobeKind::glossy;

  Vector albedo;
  Vector weight;
  Schlick fresnel;
  Ggx facets;
  Float roughness;

  [[nodiscard]] HWY_INLINE LobeValue evaluate(const Stack& /*stack*/, const Vector& to_light, TermNotes* notes) const {
    Ggx::Terms terms = facets.evaluate(to_light);
    Vector reflectance = fresnel.at(terms.v_dot_h);
    if (HWY_UNLIKELY(notes != nullptr)) note(terms, reflectance, *notes);
    return {weight * reflectance * terms.value, terms.pdf};
  }

  [[nodiscard]] HWY_INLINE Vector sample(const Stack& stack, const Pair& random) const {
    return mirrored(stack.view, facets.sample_normal(random));
  }

  /// The lobe keeps its albedo.
  HWY_NOINLINE void widen(Float least_roughness) {
    Mask widens = least_roughness > roughness;
    if (none(widens)) return;
    facets.widen(only(widens, squared(least_roughness)));
    Vector wide_albedo = weight * GgxAlbedo(facets.n_dot_v(), least_roughness).of(fresnel);
    weight = weight * select(widens, mean(albedo) / max(mean(wide_albedo), tiny), 1.0F);
  }

  /// A rough lobe leans from the mirror direction towards the normal.
  [[nodiscard]] HWY_INLINE BlurredLobe blurred(const Stack& stack) const {
    Vector axis = mix(mirrored(stack.view, facets.normal()), facets.normal(), squared(roughness));
    return {{}, albedo, normalize(axis), roughness};
  }

 private:
  HWY_NOINLINE void note(Ggx::Terms terms, Vector reflectance, TermNotes& notes) const {
    const int lane = notes.lane;
    notes.terms.push_back({.formula = "share {} × π × D × G × F / (4 × N·V {})",
                           .arguments = {lane_of(weight, lane), grey_of(facets.n_dot_v(), lane)},
                           .factors = {{"D", grey_of(terms.distribution, lane)},
                                       {"G", grey_of(terms.masking, lane)},
                                       {"F", lane_of(reflectance, lane)}}});
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
