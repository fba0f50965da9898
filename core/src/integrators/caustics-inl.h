// Light that comes to a matte surface by way of glass or chrome is found only by chance, as fireflies. So such paths
// are blurred, which keeps their light. They look up a blurred level of an environment, which adds no noise. For lamps,
// a reflection is made rougher, so that shadow rays serve it, and a ray that has passed through glass sees them larger.
#pragma once

#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A room's cache ends such paths by itself.
HWY_INLINE bool blurs_caustics(const Vertices& at) {
  return !at.wave.from_camera() && at.scene.method.caustics != Caustics::sharp && at.job.radiance == nullptr;
}

/// How far a packet's rays are blurred. It is 0 but in the given lanes.
class CausticBlur {
 public:
  HWY_INLINE CausticBlur(const Vertices& at, int packet, Mask active) {
    Float sample = at.scene.method.caustics == Caustics::blurred
                       ? 0.0F
                       : to_float(at.wave.seed(packet).sample + at.wave.sampling.first_sample);
    for (const float end : steps) level_ = level_ + only(active & (sample < end), 1.0F);
  }

  /// Of an environment's map.
  [[nodiscard]] HWY_INLINE Int level() const { return to_int(level_); }
  /// Of a lobe that blurs as that level does.
  [[nodiscard]] HWY_INLINE Float roughness() const { return level_ * (1.0F / EnvironmentMap::roughest); }
  /// Whether a lobe that draws a direction with this pdf is sharper than the blur.
  [[nodiscard]] HWY_INLINE Mask exceeds_lobe(Float pdf) const {
    return pdf * squared(squared(roughness())) * (4 * pi) > 1.0F;
  }

 private:
  /// The blur is a level less from each of these on. Later steps would suit a raw picture, but not a denoised one.
  static constexpr std::array steps{8.0F, 128.0F, 1024.0F};

  Float level_ = 0.0F;
};

/// To be called before the BSDFs are evaluated or sampled.
HWY_NOINLINE void roughen_for_caustics(const Vertices& at) {
  for (int i = 0; i < at.packets(); ++i) {
    if (at.wave.pbr[i].empty()) continue;
    at.wave.pbr[i].widen_reflections(CausticBlur(at, i, at.wave.paths[i].is(path_flag::diffused)).roughness());
  }
}

/// The angle by which the area lamps look larger to the rays.
HWY_INLINE Float blur_of_lamps(const Vertices& at, int packet) {
  const PathState& path = at.wave.paths[packet];
  Mask is_caustic = path.is(path_flag::relayed) & ~path.is(path_flag::has_pdf);
  if (!blurs_caustics(at) || none(is_caustic)) return 0.0F;
  // A ray turns by twice its microfacet's tilt.
  return 2.0F * squared(CausticBlur(at, packet, is_caustic).roughness());
}

// These two must agree, or some of an environment's light would count twice.

/// The level at which escaped rays see the environments. Where it is above 0, no shadow ray shares their light.
HWY_INLINE Int blur_of_escaped(const Vertices& at, int packet) {
  const PathState& path = at.wave.paths[packet];
  Mask is_caustic = path.is(path_flag::relayed);
  if (!blurs_caustics(at) || none(is_caustic)) return 0;
  const CausticBlur blur(at, packet, is_caustic);
  return select(~path.is(path_flag::has_pdf) | blur.exceeds_lobe(path.pdf), blur.level(), Int(0));
}

/// The lanes in which a shadow ray to an environment is left out, since the path's own ray brings all of that light.
HWY_INLINE Mask is_left_to_blur(const Vertices& at, int packet, Float bsdf_pdf) {
  if (!blurs_caustics(at)) return mask_of(false);
  return CausticBlur(at, packet, at.wave.paths[packet].is(path_flag::diffused)).exceeds_lobe(bsdf_pdf);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
