// What the network is told of a pixel. None of it changes if the picture is turned, mirrored or made brighter.
#pragma once

#include "render/denoising/network.hpp"
#include "render/denoising/planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

namespace choice = render::denoising::choice;
namespace difference = render::denoising::difference;
using render::denoising::feature_count, render::denoising::first_weight_of, render::denoising::first_weight_of_layer,
    render::denoising::hidden_count, render::denoising::layer_widths, render::denoising::stage_count,
    render::denoising::Weights;

/// Of the key. It is added to all light before the logarithm is taken.
constexpr float darkest_share = 1 / 32.0F;

/// A float's bits are nearly its logarithm: within 0.09.
HWY_INLINE Float rough_log2(Float x) { return mul_add(to_float(bits_of(x)), 0x1p-23F, -127.0F); }

/// The inverse of that, within 7%, for exponents from -126 to 127.
HWY_INLINE Float rough_exp2(Float x) {
  // Adding 512 leaves the biased exponent and its fraction in the mantissa, nine bits below where they belong.
  return from_bits(bits_of(x + (512.0F + 127.0F)) << 9);
}

/// Of two slopes the gentler, so that the surface before an edge does not take on the slope across it.
HWY_INLINE Float gentler(Float a, Float b) { return only(a * b > 0.0F, select(abs(a) < abs(b), a, b)); }

/// The plane that a pixel's surface lies in. Nearness is close to linear along a flat surface.
struct Tangent {
  explicit HWY_INLINE Tangent(const Pixels& at) : nearness(at[plane::nearness]) {
    Float left = at.beside(-1, 0)[plane::nearness], right = at.beside(1, 0)[plane::nearness];
    Float above = at.beside(0, -1)[plane::nearness], below = at.beside(0, 1)[plane::nearness];
    scale = 5.0F / (nearness + left + right + above + below + 1e-18F);
    across = gentler(nearness - left, right - nearness);
    down = gentler(nearness - above, below - nearness);
  }

  /// The square of how far another pixel is off that plane, as a share of the distance: 1 at most.
  [[nodiscard]] HWY_INLINE Float departure(const Pixels& other, Float x, Float y) const {
    return squared(min(abs(other[plane::nearness] - mul_add(across, x, mul_add(down, y, nearness))) * scale, 1.0F));
  }

  HWY_INLINE void move_by(Float x, Float y) { nearness = mul_add(across, x, mul_add(down, y, nearness)); }

  Float nearness, scale, across, down;
};

/// Where a packet's pixels lie from the middles of the coarse pixels that hold them.
struct CoarseOffset {
  HWY_INLINE CoarseOffset(int column, int row)
      : x(to_float(count_from(column) & 1) - 0.5F), y(static_cast<float>(row & 1) - 0.5F) {}

  /// The share of a coarse neighbour in a smooth enlargement, which keeps a ramp straight.
  [[nodiscard]] HWY_INLINE Float share(int across, int down) const { return along(x, across) * along(y, down); }

  [[nodiscard]] HWY_INLINE Float share_in_stops(int across, int down) const { return rough_log2(share(across, down)); }

  Float x, y;

 private:
  static HWY_INLINE Float along(Float offset, int step) {
    return step == 0 ? Float(0.61F) : mul_add(offset, 0.25F * static_cast<float>(step), 0.195F);
  }
};

/// Fills the planes that tell of the light in `source`.
HWY_INLINE void describe_light(const Pixels& at, int source, float key) {
  Vector light = at.three(source) * (1 / key) + grey(darkest_share);
  Vector albedo = at.three(plane::albedo);
  at.set(plane::stops, log2(mean(light) / mean(albedo)));
  Vector shading = light / albedo;
  Float each = 1.0F / mean(shading);
  at.set(plane::tint, (shading.x - shading.y) * each);
  at.set(plane::tint + 1, (shading.z - shading.y) * each);
}

/// The mean and the variance of one number over three by three pixels.
struct Moments {
  template <class Read>
  HWY_INLINE Moments(const Pixels& at, const Read& read) {
    Float own = read(at);
    Float sum = 0.0F, squares = 0.0F;
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      if (i == 4) continue;
      Float change = read(at.beside(i % 3 - 1, i / 3 - 1)) - own;
      sum = sum + change;
      squares = mul_add(change, change, squares);
    }
    mean = mul_add(sum, 1 / 9.0F, own);
    variance = max(squares * (1 / 9.0F) - squared(sum * (1 / 9.0F)), 0.0F);
  }

  Float mean, variance;
};

/// What holds for a whole block.
struct Setting {
  float key = 1;
  float samples = 0;  ///< As the network takes them, like the next two.
  float level = 0;
  float knows_variance = 0;
};

HWY_INLINE Setting setting_of(const Pyramid& pyramid, int level) {
  constexpr int most_samples_in_training = 64;
  const NoisyPicture& picture = pyramid.picture;
  return {pyramid.key, std::log2(static_cast<float>(std::min(picture.samples, most_samples_in_training))) / 3 - 1,
          0.5F * static_cast<float>(std::max(level - 1, 0)), picture.knows_variance(0) ? 1.0F : 0.0F};
}

/// The network takes two packets at once, so that each weight is loaded half as often.
constexpr int batch_packets = 2;
constexpr int batch_lanes = batch_packets * lanes;

template <int count>
using Batch = std::array<std::array<Float, batch_packets>, count>;

/// Each is scaled to be of about the size of 1.
HWY_NOINLINE void find_features(Pixels at, Pixels coarse, CoarseOffset offset, const Setting& setting, int packet,
                                Batch<feature_count>& features) {
  const auto spread = [](Float square) HWY_ATTR { return mul_add(rough_log2(square + 1e-5F), 0.2F, 1.5F); };
  // Small steps in the light matter as much as large ones.
  const auto step = [](Float stops) HWY_ATTR { return stops * rough_exp2(rough_log2(abs(stops) + 0.02F) * -0.5F); };
  const auto over = [&](int plane)
                        HWY_ATTR { return Moments(at, [plane](const Pixels& each) HWY_ATTR { return each[plane]; }); };
  const auto apart = [&](int plane, const Pixels& other)
                         HWY_ATTR { return squared_length(at.three(plane) - other.three(plane)); };
  const auto noise = [&](Float variance, Float stops) HWY_ATTR {
    Float relative = min(variance * (1 / setting.key) * (1 / setting.key), 1e30F) * squared(rough_exp2(-stops));
    return spread(min(relative, 1e3F)) * setting.knows_variance;
  };
  Float own = at[plane::stops];
  Float coarse_stops = at[plane::coarse_stops];
  Float albedo = mean(at.three(plane::albedo));
  Float per_albedo = 1.0F / (albedo * albedo);
  Float albedo_stops = at[plane::brightness] - own;
  Moments stops = over(plane::stops);
  Moments raw = over(plane::raw_stops);
  Moments brightness = over(plane::brightness);
  Moments smooth = over(plane::coarse_stops);
  Moments removed(at, [](const Pixels& each) HWY_ATTR { return each[plane::raw_stops] - each[plane::stops]; });
  Float level = log2(over(plane::raw_level).mean);

  const Tangent tangent(at);
  Float normals = 0.0F, albedos = 0.0F, depths = 0.0F;
  Float highest = -100.0F, lowest = 100.0F;
  // This is 0 on ramps and along upright edges, which leaves the noise.
  Float grain = 4.0F * at[plane::raw_stops];
  HWY_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;
    const int x = i % 3 - 1;
    const int y = i / 3 - 1;
    Pixels other = at.beside(x, y);
    highest = max(highest, other[plane::stops]);
    lowest = min(lowest, other[plane::stops]);
    grain = mul_add(other[plane::raw_stops], i % 2 == 0 ? 1.0F : -2.0F, grain);
    if (i % 2 == 0) continue;
    normals = normals + apart(plane::normal, other);
    albedos = albedos + apart(plane::albedo, other);
    depths = depths + tangent.departure(other, static_cast<float>(x), static_cast<float>(y));
  }

  int next = 0;
  const auto put = [&](Float feature) HWY_ATTR { features[next++][packet] = feature; };
  put(own - stops.mean);
  put(own - coarse_stops);
  put(step(own - coarse_stops));
  put(step(stops.mean - coarse_stops));
  put(step(level - coarse_stops));
  put(step(at[plane::raw_stops] - own));
  put(step(own - highest));
  put(step(own - lowest));
  put(spread(squared(stops.mean - coarse_stops)));
  put(spread(stops.variance));
  put(spread(raw.variance));
  put(spread(brightness.variance));
  put(spread(smooth.variance));
  put(spread(removed.variance));
  put(spread(squared(grain) * (1 / 36.0F)));
  put(noise(at[plane::variance], at[plane::raw_stops] + albedo_stops));
  put(noise(over(plane::variance).mean, level + albedo_stops));
  put(noise(coarse[plane::variance], coarse_stops + albedo_stops));
  put(spread(squared(at[plane::tint] - coarse[plane::tint]) + squared(at[plane::tint + 1] - coarse[plane::tint + 1])));
  put(spread(normals));
  put(spread(albedos * per_albedo));
  put(spread(depths));
  put(spread(apart(plane::normal, coarse)));
  put(spread(apart(plane::albedo, coarse) * per_albedo));
  put(spread(tangent.departure(coarse, -offset.x, -offset.y)));
  put(spread(at[plane::albedo_variance] * per_albedo));
  put(mul_add(albedo_stops, 0.5F, 1.0F));
  put(clamp(brightness.mean, -6.0F, 6.0F) * 0.4F);
  put(mul_add(squared_length(at.three(plane::normal)), 2.0F, -1.0F));
  put(mul_add(at[plane::gloss], 2.0F, -0.5F));
  put(setting.samples);
  put(setting.level);
}

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
