// The one face of all materials, and all that an integrator knows of them. The books' metal and glass change the
// delta lobes afterwards, so that other scenes pay nothing for them: see `BookSurface`.
#pragma once

#include "materials/glass-inl.h"
#include "materials/pbr/pbr-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The BSDFs of one packet. Each model answers 0 in the lanes of the other.
class Bsdf {
 public:
  /// `pbr` is null if no lane has such a material.
  HWY_INLINE Bsdf(const Materials& materials, const Surface& surface, const Vector& incoming,
                  const Coefficients& coefficients, const PbrBsdf* pbr)
      : materials_(materials),
        surface_(surface),
        incoming_(incoming),
        coefficients_(coefficients),
        pbr_(pbr),
        has_phong_(pbr == nullptr || any(surface.hit & ~pbr->lanes_in_use)) {}

  /// For light from an area. Lanes that are not `lit` get 0.
  [[nodiscard]] HWY_INLINE BsdfValue evaluate(const Vector& to_light, Mask lit, TermNotes* notes = nullptr) const {
    return evaluate_for_lamp(to_light, lit, mask_of(false), notes);
  }

  /// Phong's highlight is a picture of a lamp, and shows only where the camera sees it.
  [[nodiscard]] HWY_INLINE BsdfValue evaluate_for_lamp(const Vector& to_light, Mask lit, Mask highlights,
                                                       TermNotes* notes = nullptr) const {
    if (pbr_ == nullptr) return phong().evaluate(to_light, lit, highlights, notes);
    const bool notes_pbr = notes != nullptr && lane_of(pbr_->lanes_in_use, notes->lane);
    BsdfValue value = pbr_->evaluate(to_light, notes_pbr ? notes : nullptr);
    Mask own = lit & pbr_->lanes_in_use;
    value = {only(own, value.diffuse * materials_.shown.diffuse), only(own, value.specular * materials_.shown.specular),
             value.pdf};
    if (!has_phong_) return value;
    BsdfValue other = phong().evaluate(to_light, lit, highlights, notes_pbr ? nullptr : notes);
    return {value.diffuse + other.diffuse, value.specular + other.specular,
            select(pbr_->lanes_in_use, value.pdf, other.pdf)};
  }

  /// Draws from all but Phong's mirror and glass, which are followed as well.
  [[nodiscard]] HWY_INLINE BsdfSample sample(const Pair& random) const {
    if (pbr_ == nullptr) return phong().sample(random);
    BsdfSample drawn = pbr_->sample(random);
    if (!has_phong_) return drawn;
    BsdfSample other = phong().sample(random);
    Mask own = pbr_->lanes_in_use;
    return {select(own, drawn.direction, other.direction),
            select(own, drawn.weight, other.weight),
            select(own, drawn.pdf, other.pdf),
            drawn.has_pdf | ~own,
            drawn.transmitted,
            drawn.sharp,
            drawn.wide | ~own,
            drawn.diffuse | ~own,
            drawn.one_lobe,
            drawn.favour};
  }

  /// That of the diffuse lobe.
  [[nodiscard]] HWY_INLINE Vector normal() const {
    return pbr_ == nullptr ? surface_.normal : select(pbr_->lanes_in_use, pbr_->normal(), surface_.normal);
  }

  /// The probability that `sample` draws from the diffuse lobe.
  [[nodiscard]] HWY_INLINE Float diffuse_share() const {
    return pbr_ == nullptr ? 1.0F : select(pbr_->lanes_in_use, pbr_->diffuse_share(), 1.0F);
  }

  /// Phong's mirrors and glass are left out.
  [[nodiscard]] HWY_INLINE Reflection reflection() const {
    Vector matte = phong().albedo();
    Mask is_matte = surface_.hit & (largest(matte) > 0.0F);
    if (pbr_ == nullptr) return {matte, is_matte, is_matte};
    Reflection own = pbr_->reflection();
    return {select(pbr_->lanes_in_use, own.albedo, matte), is_matte | (surface_.hit & own.is_opaque),
            is_matte | own.is_rough};
  }

  /// The lobes that `sample` leaves out.
  [[nodiscard]] HWY_INLINE DeltaLobes delta_lobes(const SurfaceDetail& detail) const {
    return GlassBsdf::sample(surface_, detail, incoming_, coefficients_,
                             MirrorBsdf::sample(surface_, incoming_, coefficients_));
  }

  /// The same for a method that does not call `sample`, and so needs all that is sharp enough to follow.
  [[nodiscard]] HWY_INLINE DeltaLobes sharp_lobes(const SurfaceDetail& detail, const Pair& random) const {
    if (pbr_ == nullptr) return delta_lobes(detail);
    DeltaLobes lobes = pbr_->delta_lobes(random);
    DeltaLobes other = delta_lobes(detail);
    Mask own = pbr_->lanes_in_use;
    const auto either = [&](const DeltaLobe& a, const DeltaLobe& b) HWY_ATTR {
      return DeltaLobe{select(own, a.direction, b.direction), select(own, a.weight, b.weight)};
    };
    return {either(lobes.reflected, other.reflected), either(lobes.refracted, other.refracted),
            (own & lobes.is_glass) | other.is_glass};
  }

  /// Calls `visit(lobe, kind)` for the lobes that `sharp_lobes` leaves out.
  template <class Visit>
  HWY_INLINE void for_each_blurred(const Visit& visit) const {
    if (has_phong_) visit(BlurredLobe{"diffuse", phong().albedo(), surface_.normal, 1.0F}, LobeKind::diffuse);
    if (pbr_ == nullptr) return;
    pbr_->for_each_blurred([&](BlurredLobe lobe, LobeKind kind) HWY_ATTR {
      const float shown = kind == LobeKind::diffuse ? materials_.shown.diffuse : materials_.shown.specular;
      lobe.albedo = only(pbr_->lanes_in_use, lobe.albedo * (pbr_->openness() * shown));
      visit(lobe, kind);
    });
  }

  /// With which it hands on the light of radiosity and photons.
  [[nodiscard]] HWY_INLINE Vector diffuse_albedo() const {
    if (pbr_ == nullptr) return phong().albedo();
    return select(pbr_->lanes_in_use, pbr_->diffuse_albedo() * materials_.shown.diffuse, phong().albedo());
  }

  /// With which it reflects ambient and hemisphere light.
  [[nodiscard]] HWY_INLINE Vector sky_albedo() const {
    if (pbr_ == nullptr) return phong().sky_albedo();
    Vector sum = grey(0.0F);
    pbr_->for_each_blurred([&](const BlurredLobe& lobe, LobeKind /*kind*/) HWY_ATTR { sum = sum + lobe.albedo; });
    return select(pbr_->lanes_in_use, sum * (pbr_->openness() * materials_.shown.ambient), phong().sky_albedo());
  }

  /// The lanes whose sampled rays may bring the sky's light too, which saves a ray and much noise. Phong's model has a
  /// coefficient for the sky alone, and lets the sky straight through its glass.
  [[nodiscard]] HWY_INLINE Mask samples_find_sky() const {
    Mask alike = equal(coefficients_[&PhongCoefficients::ambient], coefficients_[&PhongCoefficients::diffuse]) &
                 mask_of(!materials_.has_phong_glass);
    return pbr_ == nullptr ? alike : alike | pbr_->lanes_in_use;
  }

  /// What it lets through of a shadow ray, which is not bent.
  [[nodiscard]] HWY_INLINE Vector transparency() const {
    Vector passed = GlassBsdf::transparency(surface_, incoming_, coefficients_);
    return pbr_ == nullptr ? passed : select(pbr_->lanes_in_use, pbr_->transparency(), passed);
  }

 private:
  [[nodiscard]] HWY_INLINE PhongBsdf phong() const { return {surface_, incoming_, coefficients_}; }

  const Materials& materials_;
  const Surface& surface_;
  const Vector& incoming_;
  Coefficients coefficients_;
  const PbrBsdf* pbr_;
  bool has_phong_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
