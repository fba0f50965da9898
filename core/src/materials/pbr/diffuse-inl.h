// Lambert's matte base, which takes all the light that is left.
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Diffuse : Layer {
  static constexpr LobeKind kind = LobeKind::diffuse;
  static constexpr std::string_view name = "diffuse";

  Vector albedo;

  HWY_INLINE void prepare(Stack& stack) { albedo = stack.reaching * stack.base; }

  [[nodiscard]] HWY_INLINE LobeValue evaluate(const Stack& stack, const Vector& to_light, TermNotes* notes) const {
    Float n_dot_l = max(dot(stack.matte_normal, to_light), 0.0F);
    if (HWY_UNLIKELY(notes != nullptr)) note(stack, *notes);
    return {albedo * n_dot_l, cosine_pdf(n_dot_l)};
  }

  static HWY_INLINE Vector sample(const Stack& stack, const Pair& random) {
    return sample_cosine(stack.matte_normal, random);
  }

  [[nodiscard]] HWY_INLINE BlurredLobe blurred(const Stack& stack) const {
    return {{}, albedo, stack.matte_normal, 1.0F};
  }

 private:
  static HWY_NOINLINE void note(const Stack& stack, TermNotes& notes) {
    notes.terms.push_back({.formula = "share {} × base × N·L", .arguments = {lane_of(stack.reaching, notes.lane)}});
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
