// Lookups in one mipmap level of a picture for each lane. v runs upwards.
#pragma once

#include "simd/maths-inl.h"
#include "textures/flat_map.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Texel {
  Vector color;
  Float alpha;
};

HWY_INLINE Texel mix(const Texel& a, const Texel& b, Float t) {
  return {mix(a.color, b.color, t), mix(a.alpha, b.alpha, t)};
}

class MipLevel {
 public:
  /// Lanes that are not `active` may get another level, so that no top level is fetched for them.
  HWY_INLINE MipLevel(const FlatMap& map, Float level, Mask active) : map_(map), texture_(*map.texture) {
    Int whole = to_int(select(level > 0.0F, min(level, static_cast<float>(texture_.levels - 1)), 0.0F));
    if (HWY_UNLIKELY(!texture_.has_top_level())) whole = held_levels(whole, active);
    Float shrink = from_bits((Int(127) - whole) << 23);
    width = max(floor(shrink * static_cast<float>(texture_.size.width)), 1.0F);
    height = max(floor(shrink * static_cast<float>(texture_.size.height)), 1.0F);
    start_ = look_up(texture_.level_start, whole);
  }

  /// Channels run from 0 to 1. Any coordinates are safe, even NaN. Lanes that want the `nearest` texel get just that.
  /// With `Encoding::srgb` each texel is decoded before they are blended.
  [[nodiscard]] HWY_INLINE Texel bilinear(Float u, Float v, Mask nearest, Encoding encoding = Encoding::data) const {
    nearest = nearest | mask_of(map_.filter == Filter::nearest);
    Taps x = taps(u, width, map_.wrap_u, nearest);
    Taps y = taps(map_.wrap_v == Wrap::repeat ? -v : 1.0F - v, height, map_.wrap_v, nearest);
    const std::int32_t* texels = packed_texels();
    const auto row_start = [&](Int row) HWY_ATTR { return start_ + row * to_int(width); };
    const auto unpack = [&](Int bits) HWY_ATTR {
      Vector color = Vector(to_float((bits >> 16) & 255), to_float((bits >> 8) & 255), to_float(bits & 255));
      color = color * (1 / 255.0F);
      return Texel{encoding == Encoding::srgb ? srgb_decode(color) : color, to_float(bits >> 24) * (1 / 255.0F)};
    };
    Int upper = row_start(y.first);
    if (all(nearest)) return unpack(bits_of(runs_at(upper + x.first).x));
    Int lower = row_start(y.second);
    // All are sent for before any is used, since most come from memory.
    Quad first = runs_at(upper + x.first);
    Quad second = runs_at(lower + x.first);
    if (HWY_UNLIKELY(!all(equal(x.second, x.first + 1) | nearest))) {
      first.y = from_bits(gather(texels, upper + x.second));
      second.y = from_bits(gather(texels, lower + x.second));
    }
    const auto row = [&](const Quad& run)
                         HWY_ATTR { return mix(unpack(bits_of(run.x)), unpack(bits_of(run.y)), x.share); };
    return mix(row(first), row(second), y.share);
  }

  Float width, height;

 private:
  struct Taps {
    Int first, second;
    Float share;
  };

  [[nodiscard]] HWY_INLINE Int held_levels(Int levels, Mask active) const {
    levels = select(active, levels, Int(1));
    if (any(equal(levels, 0))) texture_.fetch_top_level();
    return levels;
  }

  /// Blue is in the low byte, and alpha in the high.
  [[nodiscard]] HWY_INLINE const std::int32_t* packed_texels() const {
    return reinterpret_cast<const std::int32_t*>(texture_.texels().data());
  }

  /// Each texel and the next.
  [[nodiscard]] HWY_INLINE Quad runs_at(Int index) const {
    const std::int32_t* texels = packed_texels();
    const auto last = static_cast<std::int32_t>(texture_.texels().size()) - 1;
    if (HWY_LIKELY(all(not_negative(Int(last - 3) - index)))) return load_quads(texels, index);
    return {from_bits(gather(texels, index)), from_bits(gather(texels, min(index + 1, last))), 0.0F, 0.0F};
  }

  static HWY_INLINE Taps taps(Float coordinate, Float size, Wrap wrap, Mask nearest) {
    Float wrapped = coordinate - floor(coordinate);
    if (wrap == Wrap::clamp) wrapped = clamp(coordinate, 0.0F, 1.0F);
    if (wrap == Wrap::mirror) wrapped = 1.0F - abs(coordinate - 2.0F * floor(0.5F * coordinate) - 1.0F);
    Float position = only((wrapped >= 0.0F) & (wrapped <= 1.0F), wrapped) * size - 0.5F;
    position = select(nearest, min(floor(position + 0.5F), size - 1.0F), position);
    Float first = floor(position);
    Float before_start = wrap == Wrap::repeat ? size - 1.0F : 0.0F;
    return {to_int(select(first < 0.0F, before_start, first)),
            to_int(select(first + 1.0F < size, first + 1.0F, size - 1.0F - before_start)), position - first};
  }

  const FlatMap& map_;
  const image::Texture& texture_;
  Int start_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
