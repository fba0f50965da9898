// Phong's model: a matte lobe that takes all light, and a highlight that only lamps make.
#pragma once

#include "materials/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Reads one number of each lane's material.
class Coefficients {
 public:
  /// `shared` is null if the lanes' materials differ.
  HWY_INLINE Coefficients(const PhongCoefficients* all, const PhongCoefficients* shared, const Int& index)
      : all_(all), shared_(shared), index_(index) {}

  HWY_INLINE Float operator[](float PhongCoefficients::*member) const {
    if (HWY_LIKELY(shared_ != nullptr)) return shared_->*member;
    return gather(&(all_->*member), index_ * static_cast<std::int32_t>(sizeof(PhongCoefficients) / sizeof(float)));
  }

 private:
  const PhongCoefficients* all_;
  const PhongCoefficients* shared_;
  const Int& index_;
};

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

class PhongBsdf {
 public:
  /// `incoming` is the ray's direction.
  HWY_INLINE PhongBsdf(const Surface& surface, const Vector& incoming, const Coefficients& material)
      : surface_(surface), incoming_(incoming), material_(material) {}

  [[nodiscard]] HWY_INLINE Vector albedo() const { return surface_.base * material_[&PhongCoefficients::diffuse]; }
  [[nodiscard]] HWY_INLINE Vector sky_albedo() const { return surface_.base * material_[&PhongCoefficients::ambient]; }

  /// Lanes that are not `lit` get 0, and those that show no `highlights` only the matte lobe.
  [[nodiscard]] HWY_INLINE BsdfValue evaluate(const Vector& to_light, Mask lit, Mask highlights,
                                              TermNotes* notes = nullptr) const {
    Float n_dot_l = dot(surface_.normal, to_light);
    lit = lit & (n_dot_l > 0.0F);
    Float cosine = 0.0F;
    Float highlight = 0.0F;
    if (any(highlights) || notes != nullptr) {
      cosine =
          highlight_cosine(surface_.normal, incoming_, to_light, n_dot_l, material_[&PhongCoefficients::blinn] > 0.0F);
      highlight = material_[&PhongCoefficients::specular] *
                  highlight_of(cosine, material_[&PhongCoefficients::shininess], lit & highlights);
    }
    BsdfValue value{surface_.base * only(lit, material_[&PhongCoefficients::diffuse] * n_dot_l), grey(highlight),
                    cosine_pdf(n_dot_l)};
    if (notes != nullptr) note(value, cosine, *notes);
    return value;
  }

  [[nodiscard]] HWY_INLINE BsdfSample sample(const Pair& random) const {
    Vector direction = sample_cosine(surface_.normal, random);
    Float pdf = cosine_pdf(max(dot(direction, surface_.normal), 1e-6F));
    return {direction, albedo(), pdf, mask_of(true), mask_of(false), mask_of(false), mask_of(true), mask_of(true)};
  }

 private:
  HWY_NOINLINE void note(const BsdfValue& value, Float cosine, TermNotes& notes) const {
    const auto own = [&](float PhongCoefficients::*member) HWY_ATTR { return grey_of(material_[member], notes.lane); };
    notes.highlight_cosine = lane_of(cosine, notes.lane);
    notes.terms.push_back({"diffuse",
                           "diffuse {} × base × N·L",
                           {own(&PhongCoefficients::diffuse)},
                           {},
                           lane_of(value.diffuse, notes.lane)});
    if (own(&PhongCoefficients::specular).x == 0) return;
    const bool blinn = own(&PhongCoefficients::blinn).x > 0;
    notes.terms.push_back({"specular",
                           blinn ? "specular {} × max(N·H, 0)^{}" : "specular {} × max(R·V, 0)^{}",
                           {own(&PhongCoefficients::specular), own(&PhongCoefficients::shininess)},
                           {{blinn ? "N·H" : "R·V", splat3(notes.highlight_cosine)}},
                           lane_of(value.specular, notes.lane)});
  }

  const Surface& surface_;
  const Vector& incoming_;
  Coefficients material_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
