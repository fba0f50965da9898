// The base of a material whose `formulas` are the textbook's, as pbrt and Mitsuba draw it. This layer takes all the
// light in its lanes. It then lends its own albedos, values and samples to the three lobes below it, so that whatever
// asks those lobes needs no other case.
#pragma once

#include "materials/pbr/microfacets-inl.h"
#include "materials/pbr/specular-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class Textbook : public Layer {
 public:
  struct Parameters {
    Float in_use;  ///< 1 or 0, like `is_black`.
    Float is_black;
    Float facets;  ///< The numbers of the enumerators.
    Float substrate;
    Float transmission;
    Vector tint;  ///< Of what is no metal's reflection.
    Vector metal_ior, metal_extinction;
  } own;

  static bool used(const Material& material) { return material.formulas == Formulas::textbook; }

  static HWY_NOINLINE Parameters read(MaterialReader& reader) {
    const Material& material = reader.material;
    return {1.0F,
            material.black_back ? only(~reader.interaction.entering, 1.0F) : 0.0F,
            number_of(material.facets),
            number_of(material.substrate),
            reader[&Material::transmission] * reader.map<&Material::transmission_map>().color.x,
            reader[&Material::specular_color] * reader.map<&Material::specular_color_map>().color *
                reader[&Material::specular_factor],
            reader[&Material::metal_ior],
            reader[&Material::metal_extinction]};
  }

  HWY_NOINLINE void prepare(Stack& stack) {
    stack_ = &stack;
    lanes_ = own.in_use > 0.0F;
    is_back_ = own.is_black > 0.0F;
    reaching_ = only(lanes_ & (~is_back_ | (own.transmission > 0.0F)), stack.reaching);
    stack.reaching = only(~lanes_, stack.reaching);
    bitangent_ = cross(stack.normal, stack.tangent);
    Float across = squared(stack.roughness);
    Float along = mix(across, 1.0F, stack.stretch);
    is_smooth_ = along < smoothest_alpha;
    facets_ = {to_frame(stack.view),
               {max(along, 0.1F * smoothest_alpha), max(across, 0.1F * smoothest_alpha)},
               equal(own.facets, number_of(Facets::beckmann)),
               own.facets > number_of(Facets::ggx)};
    ratio_ = select(stack.inside, stack.ior, 1.0F / stack.ior);
    is_thin_ = ~stack.solid & (own.transmission > 0.0F);

    // A rough lobe's albedo only says how often it is drawn, so an estimate serves.
    Float exact = dielectric(stack.cosine);
    Float reflected = select(is_smooth_, exact, mix(exact, select(stack.inside, 0.4F, 0.06F), min(along + 0.1F, 0.7F)));
    Vector rough = GgxAlbedo(stack.cosine, stack.roughness).of({reflectance(1.0F), reflectance(0.0F)});
    reflected_ =
        reaching_ * select(is_smooth_, reflectance(stack.cosine), max(rough, only(stack.inside, own.tint * reflected)));
    Vector rest = reaching_ * (1.0F - stack.metallic);
    Vector root(sqrt(stack.base.x), sqrt(stack.base.y), sqrt(stack.base.z));
    clear_ = rest * select(stack.solid, root, stack.base) * own.transmission;
    passed_ = clear_ * (1.0F - reflected);
    matte_ = only(~stack.inside & ~is_back_, rest * (1.0F - own.transmission)) * matte_albedo();
  }

  template <class Kind>
  HWY_INLINE void lend_albedo([[maybe_unused]] Kind& lobe) const {
    if constexpr (std::is_same_v<Kind, Specular>) lobe.albedo = select(lanes_, reflected_, lobe.albedo);
    if constexpr (Kind::kind == LobeKind::transmitted) lobe.albedo = select(lanes_, passed_, lobe.albedo);
    if constexpr (Kind::kind == LobeKind::diffuse) lobe.albedo = select(lanes_, matte_, lobe.albedo);
  }

  /// `usual` is what the lobe itself has found.
  template <class Kind>
  [[nodiscard]] HWY_INLINE LobeValue value_of(const LobeValue& usual, [[maybe_unused]] const Vector& to_light,
                                              [[maybe_unused]] TermNotes* notes) const {
    if constexpr (std::is_same_v<Kind, Specular>) return glossy_value(usual, to_light, notes);
    if constexpr (Kind::kind == LobeKind::diffuse) return matte_value(usual, to_light, notes);
    return usual;
  }

  /// For the lanes that have `picked` a lobe, which has this `share` of the draws.
  template <class Kind>
  HWY_INLINE void redraw([[maybe_unused]] Mask picked, [[maybe_unused]] const Pair& random,
                         [[maybe_unused]] Float share, [[maybe_unused]] BsdfSample& drawn) const {
    if constexpr (std::is_same_v<Kind, Specular>) draw_reflection(picked & lanes_, random, share, drawn);
    if constexpr (Kind::kind == LobeKind::transmitted) draw_passage(picked & lanes_, random, share, drawn);
  }

 private:
  /// Below this a surface is a true mirror, which shows no lamp.
  static constexpr float smoothest_alpha = 1e-3F;

  template <class Choice>
  static constexpr float number_of(Choice choice) {
    return static_cast<float>(static_cast<int>(choice));
  }

  [[nodiscard]] HWY_INLINE Mask is(Substrate one) const { return equal(own.substrate, number_of(one)); }
  [[nodiscard]] HWY_INLINE Mask is_varnished() const { return is(Substrate::coated) | is(Substrate::soaked); }

  [[nodiscard]] HWY_INLINE Vector to_frame(const Vector& v) const {
    return {dot(v, stack_->tangent), dot(v, bitangent_), dot(v, stack_->normal)};
  }
  [[nodiscard]] HWY_INLINE Vector from_frame(const Vector& v) const {
    return mul_add(stack_->tangent, v.x, mul_add(bitangent_, v.y, stack_->normal * v.z));
  }

  /// A mapped normal may face light that the true surface hides.
  [[nodiscard]] HWY_INLINE Mask is_above_ground(const Vector& to_light) const {
    return dot(stack_->ground, to_light) >= 0.0F;
  }

  /// A thin wall reflects at both its faces, again and again.
  [[nodiscard]] HWY_INLINE Float dielectric(Float cosine) const {
    Float once = refraction(cosine, ratio_).reflectance;
    return select(is_thin_, 2.0F * once / (1.0F + once), once);
  }

  /// F, for the cosine at a facet.
  [[nodiscard]] HWY_NOINLINE Vector reflectance(Float cosine) const {
    Vector plain =
        select(is(Substrate::ashikhmin), Schlick{own.tint, grey(1.0F)}.at(cosine), own.tint * dielectric(cosine));
    if (any(is_back_)) plain = select(is_back_, grey(own.transmission * dielectric(cosine)), plain);
    if (none(lanes_ & (stack_->metallic > 0.0F))) return plain;
    const Vector& n = own.metal_ior;
    const Vector& k = own.metal_extinction;
    Vector measured(conductor_reflectance(cosine, n.x, k.x), conductor_reflectance(cosine, n.y, k.y),
                    conductor_reflectance(cosine, n.z, k.z));
    Vector metal = select(largest(k) > 0.0F, measured * stack_->base, Schlick{stack_->base, grey(1.0F)}.at(cosine));
    return mix(plain, only(~is_back_, metal), stack_->metallic);
  }

  [[nodiscard]] HWY_INLINE Float through_varnish(Float cosine) const {
    return Varnish::passed(cosine, only(~is_smooth_, stack_->roughness), stack_->ior, facets_.is_beckmann);
  }

  [[nodiscard]] HWY_NOINLINE Vector matte_albedo() const {
    const Stack& stack = *stack_;
    Vector albedo = select(is(Substrate::ashikhmin), stack.base * max(grey(1.0F) - own.tint, grey(0.0F)), stack.base);
    if (none(is_varnished())) return albedo;
    Float kept = Varnish::kept(only(~is_smooth_, stack.roughness), stack.ior, facets_.is_beckmann);
    Vector bounced = grey(1.0F) - select(is(Substrate::soaked), stack.base, grey(1.0F)) * kept;
    Float in_and_out = through_varnish(stack.cosine) * (1.0F - Varnish::kept(stack.ior));
    return select(is_varnished(), stack.base / bounced * in_and_out, albedo);
  }

  /// The matte lobe over Lambert's with the same albedo.
  [[nodiscard]] HWY_NOINLINE Float matte_shape(const Vector& light) const {
    const Stack& stack = *stack_;
    const Vector& view = facets_.view;
    Float shape = 1.0F;
    if (any(is(Substrate::oren_nayar))) {
      Float spread = squared(stack.roughness);  // The roughness is the deviation of the slopes, in radians.
      Float behind = max(view.x * light.x + view.y * light.y, 0.0F) / max(max(view.z, light.z), 1e-4F);
      shape = select(is(Substrate::oren_nayar),
                     1.0F - 0.5F * spread / (spread + 0.33F) + 0.45F * spread / (spread + 0.09F) * behind, shape);
    }
    if (any(is(Substrate::burley))) {
      Float seen = Schlick::glance(view.z);
      Float lit = Schlick::glance(light.z);
      Float back = stack.roughness * (1.0F + dot(view, light));
      shape =
          select(is(Substrate::burley),
                 (1.0F - 0.5F * seen) * (1.0F - 0.5F * lit) + back * (seen + lit + seen * lit * (back - 1.0F)), shape);
    }
    shape =
        select(is(Substrate::ashikhmin),
               28 / 23.0F * (1.0F - Schlick::glance(0.5F * view.z)) * (1.0F - Schlick::glance(0.5F * light.z)), shape);
    if (none(is_varnished())) return shape;
    Float usual = squared(stack.ior) * (1.0F - Varnish::kept(stack.ior));
    return select(is_varnished(), through_varnish(max(light.z, 0.0F)) / usual, shape);
  }

  [[nodiscard]] HWY_NOINLINE LobeValue matte_value(const LobeValue& usual, const Vector& to_light,
                                                   TermNotes* notes) const {
    Float shape = select(lanes_, only(is_above_ground(to_light), matte_shape(to_frame(to_light))), 1.0F);
    if (notes != nullptr && lane_of(lanes_, notes->lane)) {
      notes->terms.back().arguments = {lane_of(matte_ / max(stack_->base, grey(1e-12F)) * shape, notes->lane)};
    }
    return {usual.value * shape, usual.pdf};
  }

  [[nodiscard]] HWY_NOINLINE LobeValue glossy_value(const LobeValue& usual, const Vector& to_light,
                                                    TermNotes* notes) const {
    Mask rough = lanes_ & ~is_smooth_ & (largest(reflected_) > 0.0F);
    if (none(rough)) return {usual.value, only(~lanes_, usual.pdf)};
    const Vector& view = facets_.view;
    Vector light = to_frame(to_light);
    Vector facet = normalize_any(light + view);
    Float cosine = max(dot(view, facet), 1e-6F);
    Float distribution = only(rough, facets_.distribution(facet));
    Float masking =
        select(is(Substrate::ashikhmin), view.z * light.z / (cosine * max(view.z, light.z)), facets_.masking(light));
    masking = only((light.z > 0.0F) & is_above_ground(to_light), masking);
    Vector fresnel = reflectance(cosine);
    if (notes != nullptr && lane_of(lanes_, notes->lane)) note(distribution, masking, fresnel, *notes);
    return {select(lanes_, reaching_ * fresnel * (pi * distribution * masking / (4.0F * view.z)), usual.value),
            select(lanes_, distribution * facets_.pdf_share(facet) / (4.0F * cosine), usual.pdf)};
  }

  HWY_NOINLINE void note(Float distribution, Float masking, Vector fresnel, TermNotes& notes) const {
    auto& term = notes.terms.back();
    term.arguments.front() = lane_of(reaching_, notes.lane);
    term.factors = {{"D", grey_of(distribution, notes.lane)},
                    {"G", grey_of(masking, notes.lane)},
                    {"F", lane_of(fresnel, notes.lane)}};
  }

  [[nodiscard]] HWY_INLINE Vector draw_facet(const Pair& random) const {
    return select(is_smooth_, Vector(Float3{0, 0, 1}), facets_.sample(random));
  }

  HWY_NOINLINE void draw_reflection(Mask picked, const Pair& random, Float share, BsdfSample& drawn) const {
    if (none(picked)) return;
    drawn.direction = select(picked, from_frame(mirrored(facets_.view, draw_facet(random))), drawn.direction);
    Mask mirrors = picked & is_smooth_;
    drawn.has_pdf = drawn.has_pdf & ~mirrors;
    drawn.weight = select(mirrors, reflected_ * (1.0F / share), drawn.weight);
  }

  /// Radiance is denser in glass, by the square of its index. A thin wall that is rough scatters as paper does.
  HWY_NOINLINE void draw_passage(Mask picked, const Pair& random, Float share, BsdfSample& drawn) const {
    if (none(picked)) return;
    Microfacets::Passage solid = facets_.pass(draw_facet(random), ratio_);
    Vector thin = select(is_smooth_, -facets_.view, sample_cosine(Float3{0, 0, -1}, random));
    Float weight = select(is_thin_, 1.0F - dielectric(stack_->cosine), solid.weight * ratio_ * ratio_);
    drawn.direction = select(picked, from_frame(select(is_thin_, thin, solid.direction)), drawn.direction);
    drawn.weight = select(picked, clear_ * (weight / share), drawn.weight);
    drawn.transmitted = drawn.transmitted | picked;
    drawn.sharp = drawn.sharp & ~(picked & (stack_->roughness >= sharp_roughness));
  }

  const Stack* stack_;
  Mask lanes_, is_smooth_, is_thin_;
  Mask is_back_;  ///< Only the share that is glass shows there.
  Microfacets facets_;
  Vector bitangent_;
  Float ratio_;
  Vector reaching_;
  Vector clear_;  ///< What passes, but for the Fresnel term.
  Vector reflected_, passed_, matte_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
