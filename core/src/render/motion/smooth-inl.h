// Smooths the gain by an à-trous filter. Two nodes are mixed only as far as their noise can explain what they differ
// by, so light that is well known stays sharp, and young light is gathered from far around.
#pragma once

#include "render/motion/likeness-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Some nodes side by side in `GainRows`, as a pass has left them. The first reads those of pass -1.
class RowNodes {
 public:
  HWY_INLINE RowNodes(render::GainRows& rows, int pass, int x, int y)
      : surface_(rows.row(y) + x),
        stride_(rows.stride()),
        light_(surface_ +
               (render::GainRows::surface_numbers + (pass & 1) * render::GainRows::light_numbers) * stride_) {}

  [[nodiscard]] HWY_INLINE Float depth() const { return load(surface_); }
  [[nodiscard]] HWY_INLINE Vector normal() const { return three(surface_ + stride_); }
  [[nodiscard]] HWY_INLINE Vector gain() const { return three(light_); }
  [[nodiscard]] HWY_INLINE Float square() const { return load(light_ + 3 * stride_); }
  [[nodiscard]] HWY_INLINE Float samples() const { return load(light_ + 4 * stride_); }

  HWY_INLINE void set_surface(Float depth, const Vector& normal) const {
    set(surface_, {depth, normal.x, normal.y, normal.z});
  }
  HWY_INLINE void set_light(const GainSum& sum) const {
    Vector gain = sum.gain * sum.each();
    set(light_, {gain.x, gain.y, gain.z, sum.square * sum.each()});
    store(sum.samples, light_ + 4 * stride_);
  }

 private:
  [[nodiscard]] HWY_INLINE Vector three(const float* first) const {
    return {load(first), load(first + stride_), load(first + 2 * stride_)};
  }
  HWY_INLINE void set(float* first, const Quad& numbers) const {
    store(numbers.x, first);
    store(numbers.y, first + stride_);
    store(numbers.z, first + 2 * stride_);
    store(numbers.w, first + 3 * stride_);
  }

  float* surface_;
  std::ptrdiff_t stride_;
  float* light_;
};

HWY_NOINLINE void unpack_row(const render::GainMap& one, const render::GainMap& other, render::GainRows& rows, int y) {
  for (int x = 0; x < rows.size.width; x += lanes) {
    Int index = min(count_from(x), rows.size.width) + y * one.stride();
    GainNodes first(one.nodes.data(), index);
    GainNodes second(other.nodes.data(), index);
    GainSum sum;
    sum.add(first.gain, first.square, first.samples);
    sum.add(second.gain, second.square, second.samples);
    const RowNodes nodes(rows, -1, x, y);
    nodes.set_surface(first.depth, first.normal);
    nodes.set_light(sum);
  }
}

/// What is known of the grey of some nodes.
struct GainEstimate {
  HWY_INLINE explicit GainEstimate(const RowNodes& nodes)
      : level(mean(nodes.gain())), variance(max(nodes.square() - level * level, 0.0F)), samples(nodes.samples()) {}

  /// From 1 where noise explains their difference to 0 where it cannot. A few samples may well agree by chance, so
  /// they count as noisier than they seem.
  [[nodiscard]] HWY_INLINE Float agreement(const GainEstimate& other) const {
    constexpr float tolerance = 2.5F;
    constexpr float caution = 0.7F;
    Float fewer = samples * other.samples * rough_inverse(max(samples + other.samples, 1e-20F));
    Float apart = squared(level - other.level);
    Float noise = mul_add((variance + other.variance) * fewer, tolerance, mul_add(apart, caution, 1e-30F));
    return squared(max(1.0F - apart * rough_inverse(noise) * squared(fewer), 0.0F));
  }

  Float level, variance, samples;
};

HWY_NOINLINE void smooth_row(render::GainRows& rows, int pass, int y) {
  constexpr float lone_samples = 2;
  constexpr float lent_share = 0.2F;
  const int step = 1 << pass;
  const FlatCamera camera = rows.camera;
  const float strictness = 1 / static_cast<float>(step);
  for (int x = 0; x < rows.size.width; x += lanes) {
    const RowNodes own(rows, pass - 1, x, y);
    Mask shows = own.depth() > 0.0F;
    GainSum sum;
    if (none(shows)) {
      RowNodes(rows, pass, x, y).set_light(sum);
      continue;
    }
    const SeenPlane plane(camera, to_float(count_from(x)), static_cast<float>(y), own.depth(), own.normal());
    GainEstimate estimate(own);
    sum.add(own.gain(), own.square(), estimate.samples);
    // A thin thing that has found few samples of its own is better off with its neighbours' light than with noise.
    Float borrowed = pass > 1 ? only(shows, max(lone_samples - estimate.samples, 0.0F)) : 0.0F;
    for (int down = y < step ? 0 : -step; down <= step && y + down < rows.size.height; down += step) {
      HWY_UNROLL(3)
      for (int side = -1; side <= 1; ++side) {
        if (side == 0 && down == 0) continue;
        const RowNodes nodes(rows, pass - 1, x + side * step, y + down);
        GainEstimate other(nodes);
        Float likeness = plane.likeness(static_cast<float>(side * step), static_cast<float>(down), nodes.depth(),
                                        nodes.normal(), strictness);
        Float weight =
            mul_add(likeness * estimate.agreement(other), other.samples, min(other.samples, borrowed) * lent_share);
        sum.add(nodes.gain(), nodes.square(), weight * (side == 0 || down == 0 ? 0.5F : 0.25F));
      }
    }
    RowNodes(rows, pass, x, y).set_light(sum);
  }
}

HWY_NOINLINE void keep_row(render::GainRows& rows, int pass, int y, render::GainNode* kept) {
  for (int x = 0; x < rows.size.width; x += lanes) {
    const RowNodes nodes(rows, pass, x, y);
    GainSum sum;
    sum.add(nodes.gain(), nodes.square(), nodes.samples());
    write_nodes(sum, nodes.depth(), nodes.normal(), rows.size.width - x,
                [&](int lane) -> render::GainNode& { return kept[x + lane]; });
  }
}

HWY_NOINLINE void pack_row(render::GainRows& rows, int pass, int y, render::SmoothNode* packed) {
  for (int x = 0; x < rows.size.width; x += lanes) {
    const RowNodes nodes(rows, pass, x, y);
    Vector gain = nodes.gain();
    Vector normal = nodes.normal();
    Float depth = only(nodes.samples() > 0.0F, nodes.depth());
    store_quads({from_bits(halves_of(gain.x, gain.y)), from_bits(halves_of(gain.z, normal.x)),
                 from_bits(halves_of(normal.y, normal.z)), depth},
                rows.size.width - x, packed + x);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
