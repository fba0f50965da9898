// Path guiding: some diffuse bounces go the ways that light was learned to come from.
#pragma once

#include "integrators/cache/cells-inl.h"
#include "integrators/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Int guide_bin(const Vector& direction) {
  const auto step = [](Float share) HWY_ATTR {
    return to_int(only(share > 0.0F, min(share, 0.99999F)) * static_cast<float>(Guides::side));
  };
  return step(mul_add(direction.y, 0.5F, 0.5F)) * Guides::side +
         step(mul_add(atan2(direction.z, direction.x), 0.5F / pi, 0.5F));
}

HWY_INLINE Vector direction_in_bin(Int bin, const Pair& random) {
  constexpr float step = 1.0F / Guides::side;
  const auto within = [](Float share) HWY_ATTR { return mix(1e-3F, 0.999F, share); };
  Float y = mul_add(to_float(bin >> std::countr_zero(unsigned{Guides::side})) + within(random.y), 2 * step, -1.0F);
  Pair around = on_circle((to_float(bin & (Guides::side - 1)) + within(random.x)) * step);
  Float sine = sqrt(max(1.0F - y * y, 0.0F));
  return {sine * around.x, y, sine * around.y};
}

/// Draws the next direction of each path. The diffuse lobe mixes its own directions with the guide's, and the other
/// lobes are left to themselves, so that a reflection gets no fewer rays for it.
class BounceSampler {
 public:
  HWY_NOINLINE BounceSampler(const Wave& wave, const RadianceCache* cache)
      : wave_(wave), cache_(cache), lobes_(wave.random(Dimension::bsdf)) {
    if (cache == nullptr) return;
    guided_.emplace(wave.random(guide_dimension));
    for (int i = 0; i < wave.rays.count; ++i) {
      const Surface& surface = wave.surfaces[i];
      CellValues cell = look_up_cell(cache->guides.cells, guide_key(cache->grid, surface), surface.hit);
      cells_[i] = {bits_of(cell.values.x), cell.values.y};
    }
  }

  [[nodiscard]] HWY_INLINE BsdfSample draw(int packet, const Bsdf& bsdf) const {
    BsdfSample sample = bsdf.sample(lobes_.square(wave_.seed(packet)));
    if (is_guided(packet)) guide(packet, bsdf, sample);
    return sample;
  }

  /// The BSDF's value, with the pdf of `draw`, which light sampling weighs itself against.
  [[nodiscard]] HWY_INLINE BsdfValue evaluate(int packet, const Bsdf& bsdf, const Vector& to_light, Mask lit) const {
    BsdfValue value = bsdf.evaluate(to_light, lit);
    if (is_guided(packet)) {
      value.pdf = select(cells_[packet].share > 0.0F, pdfs(packet, bsdf, to_light, value.pdf).sum(), value.pdf);
    }
    return value;
  }

 private:
  struct Cell {
    Int first;
    Float share;  ///< 0 where there is no guide.
  };

  struct Pdfs {
    Float diffuse, others;
    [[nodiscard]] HWY_INLINE Float sum() const { return diffuse + others; }
  };

  [[nodiscard]] HWY_INLINE bool is_guided(int packet) const {
    return cache_ != nullptr && any(cells_[packet].share > 0.0F);
  }

  [[nodiscard]] HWY_NOINLINE Pdfs pdfs(int packet, const Bsdf& bsdf, const Vector& direction, Float unguided) const {
    const Cell& cell = cells_[packet];
    Float own = cosine_pdf(dot(direction, bsdf.normal()));
    Float guide = gather(cache_->guides.pdfs.data(), cell.first + guide_bin(direction));
    Float picked = bsdf.diffuse_share();
    constexpr float rounding = 1e-3F;
    return {picked * mix(own, guide, cell.share), max(unguided - picked * own, rounding * unguided)};
  }

  HWY_NOINLINE void guide(int packet, const Bsdf& bsdf, BsdfSample& sample) const {
    const Cell& cell = cells_[packet];
    Mask guided = sample.has_pdf & (cell.share > 0.0F);
    Pair random = guided_->square(wave_.seed(packet));
    Mask follows = random.x < cell.share;
    random.x = stretched(random.x, cell.share);
    Float entry = random.x * static_cast<float>(Guides::bins);
    Int bin = gather(cache_->guides.draws.data(), cell.first + to_int(entry));
    Vector direction =
        select(follows, direction_in_bin(bin, {entry - floor(entry), random.y}), sample_cosine(bsdf.normal(), random));
    sample.direction = select(guided & sample.diffuse, direction, sample.direction);

    BsdfValue value = bsdf.evaluate(sample.direction, guided);
    Pdfs pdf = pdfs(packet, bsdf, sample.direction, value.pdf);
    Vector weight = select(sample.diffuse, value.diffuse, value.specular) *
                    (1.0F / max(pi * select(sample.diffuse, pdf.diffuse, pdf.others), 1e-12F));
    sample.weight = select(guided, weight, sample.weight);
    sample.pdf = select(guided, pdf.sum(), sample.pdf);
    sample.one_lobe = guided;
  }

  const Wave& wave_;
  const RadianceCache* cache_;
  Random lobes_;
  std::optional<Random> guided_;
  Packets<Cell> cells_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
