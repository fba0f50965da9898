// The soft glow of fibres that stand up from cloth (KHR_materials_sheen), after Estevez and Kulla (2017).
#pragma once

#include "materials/pbr/albedo_table-inl.h"
#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Sheen : Layer {
  static constexpr LobeKind kind = LobeKind::glossy;
  static constexpr std::string_view name = "sheen";

  struct Parameters {
    Vector color;
    Float roughness;
  } own;
  Vector albedo;
  Vector weight;

  static bool used(const Material& material) { return material.sheen_color != Color(0); }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    return {
        reader.noted("sheen color", reader[&Material::sheen_color] * reader.map<&Material::sheen_color_map>().color),
        reader.noted("sheen roughness",
                     reader[&Material::sheen_roughness] * reader.map<&Material::sheen_roughness_map>().alpha)};
  }

  HWY_INLINE void prepare(Stack& stack) {
    static const AlbedoTable table(estimate);
    Float whole = table.at(stack.cosine, own.roughness);
    // At a glance the fitted masking lets through more light than there is.
    weight = stack.reaching * own.color * (1.0F / max(whole, 1.0F));
    albedo = weight * whole;
    stack.reaching = stack.reaching * max(1.0F - largest(own.color) * min(whole, 1.0F), 0.0F);
  }

  [[nodiscard]] HWY_INLINE LobeValue evaluate(const Stack& stack, const Vector& to_light, TermNotes* notes) const {
    Terms terms = terms_of(stack.normal, stack.view, to_light, own.roughness);
    if (HWY_UNLIKELY(notes != nullptr)) note(terms, stack, *notes);
    return {weight * terms.value, cosine_pdf(dot(stack.normal, to_light))};
  }

  static HWY_INLINE Vector sample(const Stack& stack, const Pair& random) {
    return sample_cosine(stack.normal, random);
  }

  [[nodiscard]] HWY_INLINE BlurredLobe blurred(const Stack& stack) const { return {{}, albedo, stack.normal, 1.0F}; }

 private:
  struct Terms {
    Float distribution, masking, value;
  };

  static HWY_NOINLINE Terms terms_of(const Vector& normal, const Vector& view, const Vector& to_light,
                                     Float roughness) {
    Float alpha = squared(max(roughness, 0.07F));
    Float smooth = squared(1.0F - alpha);
    const auto fitted = [&](Float x) HWY_ATTR {
      return mix(21.5473F, 25.3245F, smooth) /
                 (1.0F + mix(3.82987F, 3.32435F, smooth) * pow(max(x, 1e-6F), mix(0.19823F, 0.16801F, smooth))) +
             mix(-1.97760F, -1.27393F, smooth) * x + mix(-4.32054F, -4.85967F, smooth);
    };
    Float middle = 2.0F * fitted(0.5F);
    const auto lambda = [&](Float cosine) HWY_ATTR {
      Float near_side = fitted(min(cosine, 1.0F - cosine));
      return exp2(select(cosine < 0.5F, near_side, middle - near_side) * std::numbers::log2e_v<float>);
    };
    Float n_dot_l = dot(normal, to_light);
    Float n_dot_v = dot(normal, view);
    Float sine2 = max(1.0F - squared(n_dot_l + n_dot_v) / squared_length(to_light + view), 1e-8F);
    Float distribution = (2.0F + 1.0F / alpha) * pow(sine2, 0.5F / alpha) * (0.5F / pi);
    Float masking = only(n_dot_l > 0.0F, 1.0F / (1.0F + lambda(n_dot_v) + lambda(abs(n_dot_l))));
    return {distribution, masking, pi * distribution * masking / (4.0F * max(n_dot_v, 1e-3F))};
  }

  static Float estimate(Float cosine, Float roughness, const Pair& random) {
    // Most of it comes from near the horizon, so the samples crowd there.
    Float height = squared(random.x);
    Pair rim = on_circle(random.y);
    Float radius = sqrt(1.0F - height * height);
    Vector view(sqrt(max(1.0F - cosine * cosine, 0.0F)), 0.0F, cosine);
    return 4.0F * random.x * terms_of(Float3{0, 0, 1}, view, {rim.x * radius, rim.y * radius, height}, roughness).value;
  }

  HWY_NOINLINE void note(Terms terms, const Stack& stack, TermNotes& notes) const {
    const int lane = notes.lane;
    notes.terms.push_back({.formula = "share {} × π × D × G / (4 × N·V {})",
                           .arguments = {lane_of(weight, lane), grey_of(stack.cosine, lane)},
                           .factors = {{"D", grey_of(terms.distribution, lane)}, {"G", grey_of(terms.masking, lane)}}});
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
