// No shadow ray can find light that comes to a matte surface by way of glass or chrome, so a small bright part of an
// environment makes fireflies there. Such paths look up a blurred copy of it, which holds as much light.
#pragma once

#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class CausticBlur {
 public:
  /// A room's cache ends such paths by itself.
  static bool is_used(const Vertices& at) {
    return at.scene.method.caustics != Caustics::sharp && at.job.radiance == nullptr;
  }

  HWY_INLINE CausticBlur(const Vertices& at, int packet) {
    Float sample = at.scene.method.caustics == Caustics::blurred
                       ? 0.0F
                       : to_float(at.wave.seed(packet).sample + at.wave.sampling.first_sample);
    for (const float end : steps) level_ = level_ + only(sample < end, 1.0F);
  }

  /// Of the environment's map.
  [[nodiscard]] HWY_INLINE Int level() const { return to_int(level_); }

  /// Whether the blur stands in for light sampling, as it does where the BSDF's pdf is higher than the blur's own. Both
  /// ways of finding the light must ask, or some would count twice.
  [[nodiscard]] HWY_INLINE Mask replaces_sampling(Float bsdf_pdf) const {
    Float alpha = squared(level_ * (1.0F / EnvironmentMap::roughest));
    return bsdf_pdf * squared(alpha) * (4 * pi) > 1.0F;
  }

 private:
  /// The blur is a level less from each of these on. Later steps would suit a raw picture, but not a denoised one.
  static constexpr std::array steps{8.0F, 128.0F, 1024.0F};

  Float level_ = 0.0F;
};

/// The level at which escaped rays see the environments. Where it is above 0, no shadow ray shares their light.
HWY_INLINE Int blur_of_escaped(const Vertices& at, int packet) {
  const PathState& path = at.wave.paths[packet];
  Mask is_caustic = path.is(path_flag::relayed);
  if (!CausticBlur::is_used(at) || none(is_caustic)) return 0;
  const CausticBlur blur(at, packet);
  return select(is_caustic & (~path.is(path_flag::has_pdf) | blur.replaces_sampling(path.pdf)), blur.level(), Int(0));
}

/// The lanes in which a shadow ray to an environment is left out, since the path's own ray brings all of that light.
HWY_INLINE Mask is_left_to_blur(const Vertices& at, int packet, Float bsdf_pdf) {
  if (at.wave.from_camera() || !CausticBlur::is_used(at)) return mask_of(false);
  return at.wave.paths[packet].is(path_flag::diffused) & CausticBlur(at, packet).replaces_sampling(bsdf_pdf);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
