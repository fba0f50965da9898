// glTF's metallic-roughness material: the list of its layers, and their sum.
#pragma once

#include <tuple>
#include "materials/pbr/anisotropy-inl.h"
#include "materials/pbr/clearcoat-inl.h"
#include "materials/pbr/diffuse-inl.h"
#include "materials/pbr/iridescence-inl.h"
#include "materials/pbr/occlusion-inl.h"
#include "materials/pbr/reflectance-inl.h"
#include "materials/pbr/relief-inl.h"
#include "materials/pbr/sheen-inl.h"
#include "materials/pbr/specular-inl.h"
#include "materials/pbr/textbook-inl.h"
#include "materials/pbr/transmission-inl.h"
#include "materials/pbr/volume-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// From the top down.
using Layers = std::tuple<Relief, BakedOcclusion, Volume, Clearcoat, Sheen, Anisotropy, Reflectance, Iridescence,
                          Textbook, Specular, Transmission, Diffuse>;

/// For a whole packet, whose lanes may have different materials. Lanes that were not read get 0 from it.
class PbrBsdf {
 public:
  Mask lanes_in_use;

  HWY_INLINE void clear() {
    lanes_in_use = mask_of(false);
    used_ = 0;
    follows_textbook_ = false;
  }
  [[nodiscard]] bool empty() const { return used_ == 0; }

  HWY_NOINLINE void read(MaterialReader& reader) {
    lanes_in_use = lanes_in_use | reader.active;
    follows_textbook_ |= Textbook::used(reader.material);
    for_each_layer(layers_, [&]<class Kind>(Kind& layer, unsigned bit) HWY_ATTR {
      if (!Kind::used(reader.material)) return;
      if constexpr (requires { layer.own; }) merge(reader.active, Kind::read(reader), (used_ & bit) != 0, layer.own);
      used_ |= bit;
    });
  }

  /// To be called once all lanes are read.
  HWY_NOINLINE void prepare(const Surface& surface, const Vector& incoming) {
    Stack& stack = stack_;
    stack.view = -incoming;
    stack.normal = stack.matte_normal = facing_viewer(surface.normal, stack.view);
    stack.ground = grey(0.0F);
    stack.cosine = dot(stack.normal, stack.view);
    stack.base = min(surface.base, grey(1.0F));
    stack.reaching = grey(only(lanes_in_use, 1.0F));
    stack.openness = stack.escaping = 1.0F;
    stack.solid = stack.inside = mask_of(false);
    stack.tangent = in_tangent_plane(stack.normal, {1.0F, 0.0F});
    stack.stretch = 0.0F;
    favour_ = 1.0F;
    Float total = tiny;
    for_each_layer(layers_, [&]<class Kind>(Kind& layer, unsigned bit) HWY_ATTR {
      if ((used_ & bit) == 0) return;
      layer.prepare(stack);
      if (HWY_UNLIKELY(follows_textbook_)) textbook().lend_albedo(layer);
      if constexpr (Kind::kind != LobeKind::none) total = total + importance(layer);
    });
    inverse_total_ = 1.0F / total;
  }

  [[nodiscard]] HWY_INLINE const Vector& diffuse_albedo() const { return std::get<Diffuse>(layers_).albedo; }
  [[nodiscard]] HWY_INLINE const Vector& normal() const { return stack_.normal; }
  [[nodiscard]] HWY_INLINE Float openness() const { return stack_.openness; }

  [[nodiscard]] HWY_INLINE Float diffuse_share() const {
    return importance(std::get<Diffuse>(layers_)) * inverse_total_;
  }

  [[nodiscard]] HWY_INLINE bool may_transmit() const {
    bool found = false;
    for_each_lobe([&]<class Kind>(const Kind& /*lobe*/) { found = found || Kind::kind == LobeKind::transmitted; });
    return found;
  }

  /// The share of the samples that go to reflections which are not wide.
  [[nodiscard]] HWY_INLINE Float narrow_share() const {
    Float sum = 0.0F;
    for_each_lobe([&](const auto& lobe) HWY_ATTR { sum = sum + only(~is_wide(lobe), importance(lobe)); });
    return sum * inverse_total_;
  }

  /// Multiplies their odds. It may be called once after `prepare`.
  HWY_INLINE void favour_narrow_lobes(Float factor) {
    inverse_total_ = inverse_total_ / mul_add(narrow_share(), factor - 1.0F, 1.0F);
    favour_ = factor;
  }

  /// Gives the microfacets at least this roughness. Inside glass that would gain nothing, since no shadow ray gets out.
  HWY_INLINE void widen_reflections(Float roughness) {
    Float least = only(~stack_.inside, roughness);
    for_each_layer(layers_, [&](auto& layer, [[maybe_unused]] unsigned bit) HWY_ATTR {
      if constexpr (requires { layer.facets; }) {
        if ((used_ & bit) != 0) layer.widen(least);
      }
    });
  }

  [[nodiscard]] HWY_NOINLINE Reflection reflection() const {
    Vector all = grey(0.0F);
    Float wide = 0.0F;
    for_each_lobe([&]<class Kind>(const Kind& lobe) HWY_ATTR {
      if constexpr (Kind::kind != LobeKind::transmitted) {
        all = all + lobe.albedo;
        wide = wide + only(is_wide(lobe), importance(lobe));
      }
    });
    return {all, lanes_in_use & (largest(all) > 0.0F) & (largest(transparency()) <= 0.0F),
            wide * inverse_total_ > 0.5F};
  }

  /// What the layers let out of the surface's own glow.
  [[nodiscard]] HWY_INLINE Vector let_out(const Vector& emission) const {
    return select(lanes_in_use, emission * stack_.escaping, emission);
  }

  [[nodiscard]] HWY_NOINLINE BsdfValue evaluate(const Vector& to_light, TermNotes* notes = nullptr) const {
    BsdfValue sum{grey(0.0F), grey(0.0F), 0.0F};
    for_each_lobe([&]<class Kind>(const Kind& lobe) HWY_ATTR {
      if constexpr (Kind::kind != LobeKind::transmitted) {
        LobeValue own = lobe.evaluate(stack_, to_light, notes);
        if (HWY_UNLIKELY(follows_textbook_)) own = textbook().value_of<Kind>(own, to_light, notes);
        Vector& part = Kind::kind == LobeKind::diffuse ? sum.diffuse : sum.specular;
        part = part + own.value;
        sum.pdf = mul_add(own.pdf, importance(lobe), sum.pdf);
        if (HWY_LIKELY(notes == nullptr)) return;
        notes->terms.back().name = Kind::name;
        notes->terms.back().value = lane_of(own.value, notes->lane);
        if (largest(lane_of(lobe.albedo, notes->lane)) <= 0) notes->terms.pop_back();
      }
    });
    return {sum.diffuse, sum.specular, sum.pdf * inverse_total_};
  }

  /// Picks a lobe by its albedo, and a direction by that lobe. A reflection is weighed by all lobes that could have
  /// drawn it.
  [[nodiscard]] HWY_NOINLINE BsdfSample sample(const Pair& random) const {
    BsdfSample drawn{stack_.normal, grey(0.0F), 0.0F, mask_of(false), mask_of(false), mask_of(false)};
    Mask undecided = lanes_in_use;
    Float rest = random.x;
    for_each_lobe([&]<class Kind>(const Kind& lobe) HWY_ATTR {
      Float share = importance(lobe) * inverse_total_;
      Mask picked = undecided & (rest < share);
      if (any(picked)) {
        Vector direction = lobe.sample(stack_, {only(picked, rest / share), random.y});
        drawn.direction = select(picked, direction, drawn.direction);
        if constexpr (Kind::kind == LobeKind::transmitted) {
          drawn.weight = select(picked, lobe.albedo * (1.0F / share), drawn.weight);
          drawn.transmitted = picked & (dot(direction, stack_.normal) < 0.0F);
          drawn.sharp = drawn.sharp | (picked & Kind::is_sharp(stack_));
        } else {
          drawn.has_pdf = drawn.has_pdf | picked;
          drawn.wide = drawn.wide | (picked & is_wide(lobe));
          if constexpr (Kind::kind == LobeKind::diffuse) drawn.diffuse = picked;
          if constexpr (requires { lobe.facets; }) {
            drawn.sharp = drawn.sharp | (picked & (lobe.roughness < sharp_roughness));
          }
        }
        if (HWY_UNLIKELY(follows_textbook_)) {
          textbook().redraw<Kind>(picked, {only(picked, rest / share), random.y}, share, drawn);
        }
      }
      undecided = undecided & ~picked;
      rest = rest - share;
    });
    if (none(drawn.has_pdf)) return drawn;
    drawn.favour = select(drawn.has_pdf & ~drawn.wide, favour_, 1.0F);
    BsdfValue value = evaluate(drawn.direction);
    drawn.pdf = value.pdf;
    drawn.weight =
        select(drawn.has_pdf, (value.diffuse + value.specular) * (1.0F / max(pi * value.pdf, 1e-12F)), drawn.weight);
    return drawn;
  }

  /// For methods that follow no sampled rays. A strong, smooth reflection is traced, and so is glass.
  [[nodiscard]] HWY_NOINLINE DeltaLobes delta_lobes(const Pair& random) const {
    Vector passed = transparency();
    Mask is_glass = largest(passed) > 0.0F;
    return {{mirrored(stack_.view, stack_.normal), std::get<Specular>(layers_).albedo * traced_share()},
            {any(is_glass) ? Transmission::sample(stack_, random) : stack_.view, passed},
            is_glass | stack_.inside};
  }

  /// Calls `visit(lobe, kind)` for all that is reflected, but for what `delta_lobes` traces.
  template <class Visit>
  HWY_INLINE void for_each_blurred(const Visit& visit) const {
    for_each_lobe([&]<class Kind>(const Kind& lobe) HWY_ATTR {
      if constexpr (Kind::kind != LobeKind::transmitted) {
        BlurredLobe blurred = lobe.blurred(stack_);
        blurred.name = Kind::name;
        if (std::is_same_v<Kind, Specular>) blurred.albedo = blurred.albedo * (1.0F - traced_share());
        visit(blurred, Kind::kind);
      }
    });
  }

  [[nodiscard]] HWY_INLINE Vector transparency() const {
    Vector passed = grey(0.0F);
    for_each_lobe([&]<class Kind>(const Kind& lobe) HWY_ATTR {
      if (Kind::kind == LobeKind::transmitted) passed = passed + lobe.albedo;
    });
    return passed;
  }

 private:
  [[nodiscard]] HWY_INLINE const Textbook& textbook() const { return std::get<Textbook>(layers_); }

  /// Calls `visit(layer, its bit in used_)` from the top down.
  template <std::size_t index = 0, class All, class Visit>
  static HWY_INLINE void for_each_layer(All& layers, const Visit& visit) {
    visit(std::get<index>(layers), 1U << index);
    if constexpr (index + 1 < std::tuple_size_v<Layers>) for_each_layer<index + 1>(layers, visit);
  }

  template <class Visit>
  HWY_INLINE void for_each_lobe(const Visit& visit) const {
    for_each_layer(layers_, [&]<class Kind>(const Kind& layer, [[maybe_unused]] unsigned bit) HWY_ATTR {
      if constexpr (Kind::kind != LobeKind::none) {
        if ((used_ & bit) != 0) visit(layer);
      }
    });
  }

  /// Other lanes keep what they have, or else get 0.
  template <class Parameters>
  static HWY_INLINE void merge(Mask active, const Parameters& fresh, bool has_others, Parameters& all) {
    const auto* from = reinterpret_cast<const float*>(&fresh);
    auto* to = reinterpret_cast<float*>(&all);
    for (std::size_t i = 0; i < sizeof(Parameters) / sizeof(float); i += lanes) {
      store(select(active, load(from + i), has_others ? load(to + i) : 0.0F), to + i);
    }
  }

  template <class Lobe>
  [[nodiscard]] HWY_INLINE Float importance(const Lobe& lobe) const {
    if constexpr (requires { lobe.facets; }) return mean(lobe.albedo) * select(is_wide(lobe), 1.0F, favour_);
    return mean(lobe.albedo);
  }

  template <class Lobe>
  static HWY_INLINE Mask is_wide([[maybe_unused]] const Lobe& lobe) {
    constexpr float wide_roughness = 0.3F;
    if constexpr (requires { lobe.facets; }) return lobe.roughness >= wide_roughness;
    return mask_of(true);
  }

  /// Inside glass, blurred surroundings cannot stand in for any strong reflection.
  [[nodiscard]] HWY_INLINE Float traced_share() const {
    const auto& specular = std::get<Specular>(layers_);
    Float smooth = select(stack_.inside, 1.0F, smoothstep((0.2F - specular.roughness) * 10.0F));
    return smooth * smoothstep((largest(specular.albedo) - 0.3F) * 5.0F);
  }

  unsigned used_;
  bool follows_textbook_;
  Stack stack_;
  Float inverse_total_;
  Float favour_;
  Layers layers_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
