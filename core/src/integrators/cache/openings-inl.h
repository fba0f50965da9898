// Samples an environment from inside a room: partly by its brightness, and partly through the room's openings.
#pragma once

#include "integrators/cache/radiance_cache.hpp"
#include "lights/environment-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class EnvironmentSampler {
 public:
  HWY_INLINE EnvironmentSampler(const EnvironmentLight& light, const RadianceCache* cache)
      : light_(light), openings_(cache != nullptr && !cache->openings.draws.empty() ? &cache->openings : nullptr) {}

  [[nodiscard]] bool is_sampled() const { return light_.is_sampled() || openings_ != nullptr; }

  [[nodiscard]] HWY_INLINE Float pdf(const Vector& from, const Vector& direction,
                                     const EnvironmentLight::Place& place) const {
    if (openings_ == nullptr) return light_.pdf(place);
    return mix(light_.is_sampled() ? light_.pdf(place) : 0.0F, pdf_of_opening(from, direction),
               share_of_openings(from));
  }

  [[nodiscard]] HWY_INLINE LightSample sample(const Vector& from, const Vector& normal, const Pair& random) const {
    return openings_ == nullptr ? light_.sample_facing(normal, random) : sample_either(from, random);
  }

 private:
  static constexpr int side = Openings::side;

  /// Lane by lane: the axis of a face, and the next two.
  struct Axes {
    Mask is_x, is_y;

    [[nodiscard]] HWY_INLINE Vector to_face(const Vector& v) const {
      return select(is_x, v, select(is_y, {v.y, v.z, v.x}, {v.z, v.x, v.y}));
    }
    [[nodiscard]] HWY_INLINE Vector to_world(const Vector& v) const {
      return select(is_x, v, select(is_y, {v.z, v.x, v.y}, {v.y, v.z, v.x}));
    }
  };

  [[nodiscard]] HWY_INLINE Float share_of_openings(const Vector& from) const {
    const Box& box = openings_->box;
    Mask inside = smallest(min(from - box.low, Vector(box.high) - from)) > 0.0F;
    constexpr float beside_a_sun = 0.25F;
    constexpr float beside_clouds = 0.85F;
    return only(inside, !light_.is_sampled() ? 1.0F : light_.has_sun() ? beside_a_sun : beside_clouds);
  }

  [[nodiscard]] HWY_NOINLINE Float pdf_of_opening(const Vector& from, const Vector& direction) const {
    const Box& box = openings_->box;
    const auto way_out = [](Float start, Float step, float low, float high)
                             HWY_ATTR { return abs(select(step > 0.0F, high, low) - start) / max(abs(step), 1e-12F); };
    Vector ways(way_out(from.x, direction.x, box.low.x, box.high.x),
                way_out(from.y, direction.y, box.low.y, box.high.y),
                way_out(from.z, direction.z, box.low.z, box.high.z));
    Float distance = smallest(ways);
    Axes axes{ways.x <= distance, ways.y <= distance};
    Vector place = axes.to_face((mul_add(direction, distance, from) - box.low) / Vector(box.high - box.low));
    Float cosine = axes.to_face(direction).x;
    const auto step = [](Float share)
                          HWY_ATTR { return to_int(only(share > 0.0F, min(share, 0.9999F)) * float{side}); };
    Int face = select(axes.is_x, Int(0), select(axes.is_y, Int(2), Int(4))) + select(cosine > 0.0F, Int(1), Int(0));
    Float area_pdf = gather(openings_->pdfs.data(), (face * side + step(place.z)) * side + step(place.y));
    return min(area_pdf * distance * distance / max(abs(cosine), 1e-6F), 1e12F);
  }

  [[nodiscard]] HWY_INLINE Vector point_on_opening(const Pair& random) const {
    constexpr int bits = std::countr_zero(unsigned{side});
    const Box& box = openings_->box;
    Float entry = random.x * float{Openings::entries};
    Int cell = gather(openings_->draws.data(), to_int(entry));
    const auto along = [](Int index, Float share) HWY_ATTR {
      return (to_float(index & (side - 1)) + mix(1e-3F, 0.999F, share)) * (1.0F / side);
    };
    Int face = cell >> (2 * bits);
    Axes axes{equal(face >> 1, 0), equal(face >> 1, 1)};
    Vector place =
        axes.to_world({to_float(face & 1), along(cell, entry - floor(entry)), along(cell >> bits, random.y)});
    return place * (box.high - box.low) + box.low;
  }

  [[nodiscard]] HWY_NOINLINE LightSample sample_either(const Vector& from, Pair random) const {
    Float share = share_of_openings(from);
    Mask through_opening = random.x < share;
    random.x = stretched(random.x, share);
    Vector direction = normalize(point_on_opening(random) - from);
    if (light_.is_sampled()) direction = select(through_opening, direction, light_.sample(random).direction);
    EnvironmentLight::Place place = light_.place_of(direction);
    Float own_pdf = pdf(from, direction, place);
    return {direction, infinity, only(own_pdf > 0.0F, light_.radiance(place) * (1.0F / own_pdf)), own_pdf};
  }

  const EnvironmentLight& light_;
  const Openings* openings_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
