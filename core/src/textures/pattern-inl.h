// Solid patterns, each averaged over the patch that a pixel covers.
#pragma once

#include "textures/figures-inl.h"
#include "textures/flat_pattern.hpp"
#include "textures/perlin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct PatternSample {
  Vector point;  ///< In the pattern's space.
  Float share;   ///< Of its second colour.
};

/// The mean over a width of a wave that repeats every 2, and is straight within each cell. `sum` is its integral.
template <class Level, class Sum>
HWY_INLINE Float mean_of_wave(Float at, Float width, const Level& level, const Sum& sum) {
  Float centered = at - 2.0F * floor(0.5F * at);
  Float low = centered - 0.5F * width;
  Float high = centered + 0.5F * width;
  Mask crosses = floor(low) < floor(high);
  return select(crosses, clamp((sum(high) - sum(low)) / max(high - low, tiny), 0.0F, 1.0F), level(centered));
}

/// The share of a width that lies in odd cells.
HWY_INLINE Float odd_share(Float at, Float width) {
  return mean_of_wave(
      at, width, [](Float x) HWY_ATTR { return min(floor(x), 1.0F); },
      [](Float x) HWY_ATTR { return floor(0.5F * x) + max(x - 2.0F * floor(0.5F * x) - 1.0F, 0.0F); });
}

HWY_INLINE Float ramp_share(Float at, Float width) {
  return mean_of_wave(
      at, width, [](Float x) HWY_ATTR { return x - floor(x); },
      [](Float x) HWY_ATTR { return 0.5F * (floor(x) + squared(x - floor(x))); });
}

/// `error` is how far rounding may have moved the point. A face often lies right on the border of two cells, as a floor
/// at y = 0 does, and would speckle. So each coordinate is raised by that much, and a border belongs to the upper cell.
HWY_INLINE PatternSample sample_pattern(const FlatPattern& pattern, const Vector& point, const PixelSpan& span,
                                        Float error, Mask active) {
  const Float3x3& rows = pattern.space.rows;
  Vector own = times_rows(rows, point - pattern.space.origin);
  PatternPatch patch{own, {times_rows(rows, span.along), times_rows(rows, span.across)}, active};
  Vector slack = Vector(Float3{length(rows[0]), length(rows[1]), length(rows[2])}) * error;
  const auto width = [&](const Vector& gradient, Float margin)
                         HWY_ATTR { return max(patch.change(gradient) - 2.0F * margin, 0.0F); };
  const auto odd = [&](Float at, const Vector& gradient, Float margin)
                       HWY_ATTR { return odd_share(at + margin, width(gradient, margin)); };
  switch (pattern.type) {
    case PatternType::stripe: return {own, odd(own.x, Float3{1, 0, 0}, slack.x)};
    case PatternType::ring: {
      Vector outward(own.x, 0.0F, own.z);
      return {own, odd(sqrt(dot(outward, outward)), normalize(outward), max(slack.x, slack.z))};
    }
    case PatternType::gradient:
      return {own, max(ramp_share(own.x + slack.x, width(Float3{1, 0, 0}, slack.x)) - slack.x, 0.0F)};
    case PatternType::wood: return {own, wood_share(patch)};
    case PatternType::marble: return {own, marble_share(patch)};
    case PatternType::speckle: return {own, speckle_share(patch)};
    case PatternType::noise: return {own, noise_share(patch)};
    case PatternType::turbulence: return {own, turbulence_share(patch)};
    case PatternType::veins: return {own, veins_share(patch)};
    case PatternType::checker: break;
  }
  const auto either = [](Float a, Float b) HWY_ATTR { return a + b - 2.0F * a * b; };
  return {own, either(either(odd(own.x, Float3{1, 0, 0}, slack.x), odd(own.y, Float3{0, 1, 0}, slack.y)),
                      odd(own.z, Float3{0, 0, 1}, slack.z))};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
