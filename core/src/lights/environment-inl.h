// Light from all around, as a picture gives it.
#pragma once

#include "lights/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class EnvironmentLight {
 public:
  HWY_INLINE explicit EnvironmentLight(const Environment& environment) : own_(environment), map_(*environment.map) {}

  /// A direction as a place in the picture.
  struct Place {
    Float u, v;
    Float sine;  ///< Of its angle from straight up.
  };

  /// Any direction is safe, even NaN.
  [[nodiscard]] HWY_NOINLINE Place place_of(const Vector& direction) const {
    Vector own = times_rows(own_.rows, direction);
    Float sine = sqrt(own.x * own.x + own.z * own.z);
    return {within_picture(mul_add(atan2(own.z, own.x), 0.5F / pi, 0.5F)),
            within_picture(atan2(sine, own.y) * (1 / pi)), sine};
  }

  /// What a ray that escapes sees, at one of the map's levels of blur.
  [[nodiscard]] HWY_INLINE Vector radiance(const Place& place, Int level = 0) const { return bilinear(place, level); }

  /// What a white lobe about this direction reflects of it, if nothing is in the way.
  [[nodiscard]] HWY_NOINLINE Vector blurred(const Vector& axis, Float roughness) const {
    Place place = place_of(axis);
    Float level = only(roughness > 0.0F, min(roughness, 1.0F)) * static_cast<float>(EnvironmentMap::roughest);
    Float share = level - floor(level);
    Vector sharper = bilinear(place, to_int(level));
    if (none(share > 0.0F)) return sharper;
    return mix(sharper, bilinear(place, min(to_int(level) + 1, EnvironmentMap::roughest)), share);
  }

  /// Whether light sampling looks for it. If it is nearly even, sampling the BSDF does better alone.
  [[nodiscard]] bool is_sampled() const { return !map_.bright.cells.empty(); }

  [[nodiscard]] bool has_sun() const { return map_.peak > 100 * map_.mean; }

  [[nodiscard]] HWY_INLINE Float pdf(const Place& place) const {
    const DirectionTable& table = map_.bright;
    Int cell = to_int(place.v * static_cast<float>(table.height)) * table.width +
               to_int(place.u * static_cast<float>(table.width));
    Float in_picture = gather(table.pdfs.data(), cell);
    if (table.peak_entries > 0) in_picture = in_picture + peak_pdf(place);
    return in_picture / (2 * pi * pi * max(place.sine, 1e-6F));
  }

  [[nodiscard]] HWY_NOINLINE LightSample sample(const Pair& random) const {
    Place place;
    Vector direction = draw(map_.bright, random, place);
    Float own_pdf = pdf(place);
    return {direction, infinity, only(own_pdf > 0.0F, radiance(place) * (1.0F / own_pdf)), own_pdf};
  }

  /// The same, but drawn more often where the surface faces the light. The sample's pdf stays that of `sample`, which
  /// serves MIS as well and needs no normal.
  [[nodiscard]] HWY_NOINLINE LightSample sample_facing(const Vector& normal, Pair random) const {
    constexpr int count = DirectionTable::run_count;
    Vector own = times_rows(own_.rows, normal);
    std::array<Float, count> weights;
    Float total = 0.0F;
    for (int i = 0; i < count; ++i) {
      const DirectionTable::Run& run = map_.bright.runs[i];
      weights[i] = max(dot(own, run.mean), 0.0F) + run.least_weight;
      total = total + weights[i];
    }
    Float rest = random.x * total;
    Float place = 0.0F;
    Float weight = weights[0];
    Float within = rest;
    for (int i = 1; i < count; ++i) {
      rest = rest - weights[i - 1];
      Mask is_later = rest >= 0.0F;
      place = select(is_later, static_cast<float>(i), place);
      weight = select(is_later, weights[i], weight);
      within = select(is_later, rest, within);
    }
    Float per_weight = 1.0F / weight;
    random.x = min((place + within * per_weight) * (1.0F / count), 1 - 0x1p-23F);
    LightSample drawn = sample(random);
    drawn.weight = drawn.weight * (total * per_weight * (1.0F / count));
    return drawn;
  }

  /// A direction whose pdf follows the light that it brings to a floor. There must be some.
  [[nodiscard]] HWY_INLINE Vector sample_for_floor(const Pair& random) const {
    Place place;
    return draw(map_.floor, random, place);
  }

 private:
  /// What is left of the first number, once it has picked a cell, picks the place across the cell.
  [[nodiscard]] HWY_INLINE Vector draw(const DirectionTable& table, const Pair& random, Place& place) const {
    Float entry = random.x * static_cast<float>(table.cells.size());
    Int cell = gather(table.cells.data(), to_int(entry));
    Float across = min(entry - floor(entry) + 0x1p-9F, 1 - 0x1p-9F);
    place.u = (to_float(cell & 0xFFFF) + across) * (1.0F / static_cast<float>(table.width));
    place.v = (to_float(cell >> 16) + mix(1e-3F, 0.999F, random.y)) * (1.0F / static_cast<float>(table.height));
    if (table.peak_entries > 0) {
      Mask is_peak = entry < static_cast<float>(table.peak_entries);
      Pair own = around_texel(cell, {across, random.y});
      place.u = select(is_peak, own.x, place.u);
      place.v = select(is_peak, own.y, place.v);
    }
    Pair around = on_circle(place.u);
    Pair down = on_circle(mul_add(place.v, 0.5F, 0.25F));
    place.sine = down.x;
    return times_columns(own_.rows, {down.x * around.x, -down.y, down.x * around.y});
  }

  /// A u and v whose pdf is the texel's weight in a lookup: a tent, which wraps around and folds back at the poles.
  [[nodiscard]] HWY_INLINE Pair around_texel(Int texel, const Pair& random) const {
    const auto tent = [](Float share) HWY_ATTR {
      return 0.5F + copy_sign(1.0F - sqrt(1.0F - abs(2.0F * share - 1.0F)), share - 0.5F);
    };
    Float u = (to_float(texel & 0xFFFF) + tent(random.x)) / static_cast<float>(map_.widths[0]);
    Float v = abs(to_float(texel >> 16) + tent(random.y)) / static_cast<float>(map_.heights[0]);
    return {within_picture(u - floor(u)), within_picture(min(v, 2.0F - v))};
  }

  /// For each unit of u times v.
  [[nodiscard]] HWY_NOINLINE HWY_FLATTEN Float peak_pdf(const Place& place) const {
    const DirectionTable& table = map_.bright;
    Float listings = blend(place, 0, [&](const Vector& color, Int row) HWY_ATTR {
      Float own = (color.x + color.y + color.z) * gather(table.row_rates.data(), row);
      return only(own >= table.least_listings, floor(own));
    });
    return listings * (static_cast<float>(map_.widths[0]) * static_cast<float>(map_.heights[0]) /
                       static_cast<float>(table.cells.size()));
  }

  static HWY_INLINE Float within_picture(Float share) { return only(share > 0.0F, min(share, 0.9999999F)); }

  [[nodiscard]] HWY_NOINLINE HWY_FLATTEN Vector bilinear(const Place& place, Int level) const {
    return blend(place, level, [](const Vector& color, Int /*row*/) HWY_ATTR { return color; }) *
           (own_.color * map_.unit);
  }

  /// Blends `value_of(color, row)` of the four texels around a place. The colours are in the map's units.
  template <class ValueOf>
  [[nodiscard]] HWY_INLINE std::invoke_result_t<ValueOf, Vector, Int> blend(const Place& place, Int level,
                                                                            const ValueOf& value_of) const {
    constexpr int bits = EnvironmentMap::mantissa_bits;
    Int width = look_up(map_.widths, level);
    Float last_row = to_float(look_up(map_.heights, level)) - 1.0F;
    Float x = mul_add(place.u, to_float(width), 0.5F);
    Float y = clamp(mul_add(place.v, last_row + 1.0F, -0.5F), 0.0F, last_row);
    Int left = look_up(map_.starts, level) + to_int(x);
    const auto unpack = [](Float texel) HWY_ATTR {
      Int all = bits_of(texel);
      const auto mantissa = [&](int channel)
                                HWY_ATTR { return to_float((all >> (channel * bits)) & ((1 << bits) - 1)); };
      return Vector(mantissa(0), mantissa(1), mantissa(2)) * from_bits(((all >> (3 * bits)) + 127) << 23);
    };
    Int upper_row = to_int(y);
    Int lower_row = to_int(min(y + 1.0F, last_row));
    Quad upper = load_quads(map_.texels.data(), left + upper_row * (width + 2));
    Quad lower = load_quads(map_.texels.data(), left + lower_row * (width + 2));
    const auto along = [&](const Quad& run, Int row) HWY_ATTR {
      return mix(value_of(unpack(run.x), row), value_of(unpack(run.y), row), x - floor(x));
    };
    return mix(along(upper, upper_row), along(lower, lower_row), y - floor(y));
  }

  const Environment& own_;
  const EnvironmentMap& map_;
};

/// Of all the environments together.
HWY_INLINE Vector blurred_environment(const Lights& lights, const Vector& axis, Float roughness) {
  Vector sum = grey(0.0F);
  for (const Environment& own : lights.environments) sum = sum + EnvironmentLight(own).blurred(axis, roughness);
  return sum;
}

/// So blurred that a few hundred rays find a sun without much noise.
constexpr float gathering_roughness = 2.0F / EnvironmentMap::roughest;

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
