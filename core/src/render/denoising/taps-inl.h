// The weighted mean that a pixel becomes.
#pragma once

#include <utility>

#include "render/denoising/features-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

/// From a pixel to one of those that go into its mean.
struct Step {
  std::ptrdiff_t offset;  ///< In the sheet.
  float x, y;             ///< In the pixel's own level.
  float squared_length;
};

constexpr Step step_of(int x, int y, std::ptrdiff_t offset) {
  return {offset, static_cast<float>(x), static_cast<float>(y), static_cast<float>(x * x + y * y)};
}

constexpr int neighbour_count = 21;

/// The pixel itself, and each of some offsets in its four turns.
constexpr std::array<Step, neighbour_count> turned(const std::array<std::array<int, 2>, 5>& offsets) {
  std::array<Step, neighbour_count> steps{};
  int next = 1;
  for (auto [x, y] : offsets) {
    for (int turn = 0; turn < 4; ++turn, x = -std::exchange(y, x)) {
      steps[next++] = step_of(x, y, y * Sheet::row_step + x);
    }
  }
  return steps;
}

constexpr int coarse_count = 9;

constexpr std::array<Step, coarse_count> coarse_steps = [] {
  std::array<Step, coarse_count> steps{};
  for (int i = 0; i < coarse_count; ++i) {
    const int x = 2 * (i % 3 - 1);
    const int row = i / 3 - 1;
    steps[i] = step_of(x, 2 * row, row * Sheet::coarse_row_step + x);
  }
  return steps;
}();

struct StagePlan {
  int source;  ///< A plane, like the next.
  int target;
  int margin;  ///< Around the block, in which a later stage needs the result.
  int reach;
  std::array<Step, neighbour_count> steps;
};

/// The first stage leaves a draft, in which the second can tell the light's own edges from its noise.
constexpr std::array<StagePlan, stage_count> stage_plans{
    {{plane::light, plane::draft, 5, 2, turned({{{1, 0}, {1, 1}, {2, 0}, {2, 1}, {1, 2}}})},
     {plane::draft, plane::result, 0, 4, turned({{{1, 0}, {2, 2}, {3, 0}, {4, 2}, {2, 4}}})}}};

static_assert(stage_plans[0].margin + stage_plans[0].reach < Sheet::apron &&
              stage_plans[1].reach < stage_plans[0].margin);
static_assert(plane::choices + choice::count == plane::in_sheet);

HWY_INLINE Float chosen(const Pixels& at, int choice) { return rough_exp2(at[plane::choices + choice]); }

/// What a pixel is compared with others by.
struct Likeness {
  explicit HWY_INLINE Likeness(const Pixels& at)
      : normal(at.three(plane::normal)),
        albedo(at.three(plane::albedo)),
        guess(at[plane::guess]),
        stops(at[plane::stops]),
        tint{at[plane::tint], at[plane::tint + 1]},
        tangent(at) {}

  /// Squared.
  template <int kind>
  [[nodiscard]] HWY_INLINE Float difference_from(const Pixels& middle, const Step& step) const {
    Pixels other{middle.first + step.offset};
    if (kind == difference::nearness) return tangent.departure(other, step.x, step.y);
    if (kind == difference::guess) return squared(other[plane::guess] - guess);
    if (kind == difference::stops) return squared(other[plane::stops] - stops);
    if (kind == difference::tint) {
      return squared(other[plane::tint] - tint.x) + squared(other[plane::tint + 1] - tint.y);
    }
    Vector change =
        kind == difference::normal ? other.three(plane::normal) - normal : other.three(plane::albedo) - albedo;
    return dot(change, change);
  }

  Vector normal, albedo;
  Float guess, stops;
  Pair tint;
  Tangent tangent;
};

struct TapSums {
  Vector light, albedo;
  Float weight;
};

/// The pixels of one level that go into a mean. Short loops over all of them run twice as fast as one long one.
template <int count>
struct Taps {
  Pixels middle;
  const std::array<Step, count>& steps;
  int light;       ///< The plane.
  int strictness;  ///< The first of the choices.

  /// Takes what some kinds of difference cost off the weights, which are in stops.
  template <int... kinds>
  HWY_INLINE void charge(const Pixels& own, const Likeness& likeness, std::array<Float, count>& weights) const {
    std::array<Float, difference::count> prices;
    ((prices[kinds] = chosen(own, strictness + kinds)), ...);
    for (int i = 0; i < count; ++i) {
      weights[i] = weights[i] - (... + (prices[kinds] * likeness.difference_from<kinds>(middle, steps[i])));
    }
  }

  /// The weights come in stops, and leave as factors.
  HWY_INLINE void add(const Pixels& own, const Likeness& likeness, std::array<Float, count>& weights,
                      TapSums& sums) const {
    charge<difference::normal, difference::albedo>(own, likeness, weights);
    charge<difference::guess, difference::stops, difference::tint>(own, likeness, weights);
    charge<difference::nearness>(own, likeness, weights);
    for (int i = 0; i < count; ++i) {
      Pixels other{middle.first + steps[i].offset};
      Float weight = weights[i] = rough_exp2(max(weights[i], -70.0F));
      sums.light = mul_add(other.three(light), weight, sums.light);
      sums.albedo = mul_add(other.three(plane::albedo), weight, sums.albedo);
      sums.weight = sums.weight + weight;
    }
  }
};

/// Of a pixel's neighbours, of the coarse pixels around it, and of its own light as the film has it.
struct WeightedMean {
  HWY_INLINE WeightedMean(const Pixels& at, const Pixels& coarse_at, const CoarseOffset& offset, const StagePlan& plan)
      : own(at),
        neighbours{at, plan.steps, plan.source, choice::strictness},
        coarse{coarse_at, coarse_steps, plane::result, choice::coarse_strictness},
        raw_weight(chosen(at, choice::raw_weight)),
        texture(1.0F / (1.0F + rough_exp2(-at[plane::choices + choice::texture]))) {
    Likeness likeness(at);
    TapSums total{at.three(plane::light) * raw_weight, likeness.albedo * raw_weight, raw_weight};
    Float narrowness = chosen(at, choice::narrowness);
    for (int i = 0; i < neighbour_count; ++i) {
      const Step& step = plan.steps[i];
      neighbour_weights[i] = Pixels{at.first + step.offset}[plane::trust] - narrowness * step.squared_length;
    }
    neighbours.add(at, likeness, neighbour_weights, total);
    HWY_UNROLL(9)
    for (int i = 0; i < coarse_count; ++i) {
      coarse_weights[i] = at[plane::choices + choice::coarse_weight] + offset.share_in_stops(i % 3 - 1, i / 3 - 1);
    }
    likeness.tangent.move_by(-offset.x, -offset.y);
    coarse.add(at, likeness, coarse_weights, total);
    sums = total;
  }

  /// Textures stay sharp, since the mean light is scaled from the mean albedo to the pixel's own.
  [[nodiscard]] HWY_INLINE Vector light() const {
    return sums.light * mix(grey(1.0F / sums.weight), own.three(plane::albedo) / sums.albedo, texture);
  }

  Pixels own;
  Taps<neighbour_count> neighbours;
  Taps<coarse_count> coarse;
  std::array<Float, neighbour_count> neighbour_weights;
  std::array<Float, coarse_count> coarse_weights;
  Float raw_weight;
  Float texture;  ///< From 0 to 1.
  TapSums sums;
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
