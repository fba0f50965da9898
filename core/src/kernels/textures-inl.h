// Filtered lookups in pictures and the checker. Coordinates repeat, and v runs upwards.
#if defined(RAYDIAL_TEXTURES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_TEXTURES_INL_H
#undef RAYDIAL_TEXTURES_INL_H
#else
#define RAYDIAL_TEXTURES_INL_H
#endif

#include "kernels/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Texel {
  Vector color;
  Float alpha;
};

HWY_INLINE Texel mix(const Texel& a, const Texel& b, Float t) {
  return {mix(a.color, b.color, t), mix(a.alpha, b.alpha, t)};
}

/// One mipmap level for each lane.
class MapLevel {
 public:
  HWY_INLINE MapLevel(const FlatMap& map, Float level) : texels_(map.texels) {
    Int whole = to_int(select(level > 0.0F, min(level, static_cast<float>(map.levels - 1)), 0.0F));
    Float shrink = from_bits((Int(127) - whole) << 23);
    width = max(floor(shrink * static_cast<float>(map.width)), 1.0F);
    height = max(floor(shrink * static_cast<float>(map.height)), 1.0F);
    start_ = gather(map.level_start, whole);
  }

  /// Channels run from 0 to 1. Any coordinates are safe, even NaN.
  [[nodiscard]] HWY_INLINE Texel bilinear(Float u, Float v) const {
    Taps x = taps(u, width);
    Taps y = taps(-v, height);
    const auto row = [&](Int at) HWY_ATTR {
      Int first = start_ + at * to_int(width);
      return mix(unpack(gather(texels_, first + x.first)), unpack(gather(texels_, first + x.second)), x.share);
    };
    Texel sum = mix(row(y.first), row(y.second), y.share);
    return {sum.color * (1 / 255.0F), sum.alpha * (1 / 255.0F)};
  }

  Float width, height;

 private:
  struct Taps {
    Int first, second;
    Float share;
  };

  static HWY_INLINE Taps taps(Float coordinate, Float size) {
    Float wrapped = coordinate - floor(coordinate);
    Float position = only((wrapped >= 0.0F) & (wrapped <= 1.0F), wrapped) * size - 0.5F;
    Float first = floor(position);
    return {to_int(select(first < 0.0F, size - 1.0F, first)), to_int(only(first + 1.0F < size, first + 1.0F)),
            position - first};
  }

  static HWY_INLINE Texel unpack(Int bits) {
    return {{to_float(bits & 255), to_float((bits >> 8) & 255), to_float((bits >> 16) & 255)}, to_float(bits >> 24)};
  }

  const std::int32_t* texels_;
  Int start_;
};

/// The patch of texture coordinates that a pixel covers: an ellipse with these two diameters.
struct Footprint {
  Pair along;  ///< In the direction of view, which a glancing look stretches.
  Pair across;
};

HWY_INLINE Footprint footprint_of(const Chart& chart, const Vector& direction, const Vector& normal,
                                  Float pixel_width) {
  Float cosine = dot(direction, normal);
  // Seen head-on, any direction along the surface will do.
  Vector heading = normalize(mul_add(normal, -cosine, direction) + in_tangent_plane(normal, {1e-3F, 0.0F}));
  Vector along = heading * (pixel_width / max(abs(cosine), 1e-4F));
  Vector across = cross(normal, heading) * pixel_width;
  return {{dot(chart.u_gradient, along), dot(chart.v_gradient, along)},
          {dot(chart.u_gradient, across), dot(chart.v_gradient, across)}};
}

HWY_INLINE Float texels_spanned(const FlatMap& map, const Pair& step) {
  Float x = step.x * static_cast<float>(map.width);
  Float y = step.y * static_cast<float>(map.height);
  return sqrt(x * x + y * y + 1e-12F);
}

/// The level whose texels are as large as the footprint's mean diameter.
HWY_INLINE Float mean_level(const FlatMap& map, const Footprint& footprint) {
  return 0.5F * log2(texels_spanned(map, footprint.along) * texels_spanned(map, footprint.across));
}

/// Up to four trilinear lookups along the footprint's length: sharp when seen at a glance, yet free of shimmer.
HWY_NOINLINE Texel filtered(const FlatMap& map, const Chart& chart, const Footprint& footprint, Mask active) {
  Float along = texels_spanned(map, footprint.along);
  Float across = texels_spanned(map, footprint.across);
  Mask turned = across > along;
  Pair axis{select(turned, footprint.across.x, footprint.along.x),
            select(turned, footprint.across.y, footprint.along.y)};
  Float length = max(along, across);
  Float width = max(min(along, across), 1.0F);
  Float count = select(active & (length > width), min(floor(length / width + 0.5F), 4.0F), 1.0F);
  Float level = only(active, log2(max(length / count, width)));
  Float blend = level - floor(level);
  const MapLevel fine(map, level);
  const MapLevel coarse(map, level + 1.0F);
  const bool magnified = none(level > 0.0F);
  const int most = static_cast<int>(highest(count));
  Texel sum{Vector(Float(0)), 0.0F};
  for (int i = 0; i < most; ++i) {
    Float step = (static_cast<float>(i) + 0.5F) / count - 0.5F;
    Float u = mul_add(axis.x, step, chart.u);
    Float v = mul_add(axis.y, step, chart.v);
    Texel tap = magnified ? fine.bilinear(u, v) : mix(fine.bilinear(u, v), coarse.bilinear(u, v), blend);
    Float weight = only(step < 0.5F, 1.0F / count);
    sum = {mul_add(tap.color, weight, sum.color), mul_add(tap.alpha, weight, sum.alpha)};
  }
  return sum;
}

HWY_INLINE Vector srgb_decode(const Vector& color) {
  return {srgb_decode(color.x), srgb_decode(color.y), srgb_decode(color.z)};
}

/// The share of the footprint that the checker's second colour covers: a square wave's integral in each direction.
HWY_INLINE Float checker_share(const Chart& chart, const Footprint& footprint, float size) {
  const auto mean_wave = [size](Float at, Float step1, Float step2) HWY_ATTR {
    Float width = max(sqrt(step1 * step1 + step2 * step2) * (1 / size), 1e-3F);
    Float position = at * (1 / size);
    Float centered = position - 2.0F * floor(0.5F * position);
    const auto integral = [](Float x) HWY_ATTR { return 1.0F - abs(x - 2.0F * floor(0.5F * x) - 1.0F); };
    return clamp((integral(centered + 0.5F * width) - integral(centered - 0.5F * width)) / width, -1.0F, 1.0F);
  };
  return 0.5F - 0.5F * mean_wave(chart.u, footprint.along.x, footprint.across.x) *
                    mean_wave(chart.v, footprint.along.y, footprint.across.y);
}

/// A bump map's height, from 0 to 1.
HWY_INLINE Float height_at(const MapLevel& level, Float u, Float v) {
  Vector color = level.bilinear(u, v).color;
  return (color.x + color.y + color.z) * (1 / 3.0F);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
