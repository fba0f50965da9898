// A rectangle or a disk that shines from one side, and whose colour is its radiance. It blocks no ray and is in no BVH,
// so moving it rebuilds nothing.
#pragma once

#include "lights/point-inl.h"
#include "scene/light_axes.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A point of an area lamp, as another point sees it.
struct AreaPoint {
  Vector direction;
  Float distance;
  Float cosine;  ///< At the lamp. It is 0 from behind.
};

struct AreaSample {
  AreaPoint point;
  Float
      share;  ///< An estimate of how much of the surface's view the lamp fills, by the cosine. 0 if there is no sample.
};

struct AreaLamp {
  static constexpr LightType type = LightType::area;

  static void place(const Light& light, const Turn& turn, Lamp& lamp) {
    const Mat3 axes = turn.rotation * area_axes(light, turn.up);
    lamp.across = to_float3(axes[0] * (light.size.x / 2));
    lamp.along = to_float3(axes[1] * (light.size.y / 2));
    lamp.direction = to_float3(axes[2]);
    lamp.is_disk = light.shape == AreaShape::disk;
    lamp.area = static_cast<float>(light.size.x * light.size.y) * (lamp.is_disk ? pi / 4 : 1);
    lamp.is_seen = light.seen;
    lamp.radius = 0;
    lamp.cos_outer = 0;
    lamp.falls_off = true;
  }

  static HWY_INLINE Float cone(const Lamp& lamp, const Vector& leaving) {
    return max(dot(leaving, lamp.direction), 0.0F);
  }

  /// As if all of it were at its middle.
  static HWY_NOINLINE Incident incident(const Lamp& lamp, const Vector& point) {
    Incident in = PointLamp::incident(lamp, point);
    return {in.direction, in.distance, in.falloff * (lamp.area / pi), cone(lamp, -in.direction)};
  }

  static Box body(const Lamp& lamp) {
    const Float3 reach = abs(lamp.across) + abs(lamp.along);
    return {lamp.position - reach, lamp.position + reach};
  }

  static Beam shadow_beam(const Lamp& lamp, const Box& start) { return beam_between(start, body(lamp)); }

  /// Evenly by area.
  static HWY_INLINE AreaPoint point_on(const Lamp& lamp, const Vector& from, const Pair& random) {
    Pair at = lamp.is_disk ? sample_disk(random) : Pair{2.0F * random.x - 1.0F, 2.0F * random.y - 1.0F};
    Vector way = mul_add(lamp.across, at.x, mul_add(lamp.along, at.y, Vector(lamp.position) - from));
    Float square = squared_length(way);
    Float inverse = inverse_sqrt(square);
    return {way * inverse, square * inverse, cone(lamp, way * -inverse)};
  }

  /// One over the pdf of `point_on`.
  static HWY_INLINE Float solid_angle(const Lamp& lamp, const AreaPoint& point) {
    return min(point.cosine * lamp.area / max(squared(point.distance), tiny), 1e15F);
  }

  /// An estimate of `share_of_lobe` for a matte surface, from one point.
  static HWY_INLINE Float share_by(const Lamp& lamp, const AreaPoint& point, const Vector& normal) {
    return solid_angle(lamp, point) * cosine_pdf(dot(point.direction, normal));
  }

  /// Tries a point in each quarter, and picks one by its light (Talbot 2005). If they are equally bright it is the
  /// point that `random` names, so a pixel's samples stay evenly spread.
  static HWY_NOINLINE AreaSample sample(const Lamp& lamp, const Vector& from, const Vector& normal, const Pair& random,
                                        Float spare) {
    Pair half{floor(2.0F * random.x), floor(2.0F * random.y)};
    Pair within{mul_add(half.x, -0.5F, random.x), mul_add(half.y, -0.5F, random.y)};
    std::array<Float, 4> sums;
    Float total = 0.0F;
    for (int i = 0; i < 4; ++i) {
      Pair at{within.x + ((i & 1) != 0 ? 0.5F : 0.0F), within.y + ((i & 2) != 0 ? 0.5F : 0.0F)};
      sums[i] = total = total + share_by(lamp, point_on(lamp, from, at), normal);
    }
    Float choice = min(mul_add(half.y, 2.0F, half.x) + spare, 3.9999F) * (0.25F * total);
    Mask upper = choice >= sums[1];
    Mask right = choice >= select(upper, sums[2], sums[0]);
    return {point_on(lamp, from, {within.x + only(right, 0.5F), within.y + only(upper, 0.5F)}), 0.25F * total};
  }

  /// Where a ray meets its front. The cosine is 0 if it does not. `stretch` scales the lamp's sides.
  static HWY_INLINE AreaPoint meet(const Lamp& lamp, const Ray& ray, const Pair& stretch = {1.0F, 1.0F}) {
    Vector offset = ray.origin - lamp.position;
    Float cosine = cone(lamp, -ray.direction);
    Float distance = dot(offset, lamp.direction) / max(cosine, 1e-9F);
    Vector at = mul_add(ray.direction, distance, offset);
    Float x = dot(at, lamp.across * (1 / dot(lamp.across, lamp.across))) / stretch.x;
    Float y = dot(at, lamp.along * (1 / dot(lamp.along, lamp.along))) / stretch.y;
    Mask inside = (lamp.is_disk ? x * x + y * y : max(abs(x), abs(y))) <= 1.0F;
    return {ray.direction, distance, only(inside & (distance > 0.0F), cosine)};
  }

  /// Of its sides, for it to look as if it were blurred by this angle.
  static HWY_INLINE Pair stretch_by_blur(const Lamp& lamp, const Vector& from, Float angle) {
    Float blur = squared(angle) * squared_length(from - lamp.position);
    const auto stretch = [&](const Float3& side) HWY_ATTR { return sqrt(mul_add(blur, 1 / dot(side, side), 1.0F)); };
    return {stretch(lamp.across), stretch(lamp.along)};
  }

  /// A little less than the distance, so that a lamp that lies in a surface is in front of it.
  static HWY_INLINE Float short_of(const Lamp& lamp, const AreaPoint& point) {
    Float margin = (point.distance + largest(abs(lamp.position))) * (4 * clearance_share) / max(point.cosine, 1e-2F);
    return max(point.distance - margin, tiny);
  }

  /// How much of a lobe about `axis` the lamp fills. At a `width` of 1 the lobe is the cosine, and this is Lambert's
  /// formula for a polygon. A narrower lobe is the cosine in a squeezed space (Heitz and others 2016).
  static HWY_NOINLINE Float share_of_lobe(const Lamp& lamp, const Vector& from, const Vector& axis, Float width) {
    Vector way = Vector(lamp.position) - from;
    Mask in_front = dot(way, lamp.direction) < 0.0F;
    if (none(in_front)) return 0.0F;
    Float scale = inverse_sqrt(squared_length(way) + lamp.area);
    const auto squeezed = [&](const Vector& v)
                              HWY_ATTR { return mul_add(axis, dot(v, axis) * (width - 1.0F), v) * scale; };
    const auto arc = [&](const Vector& start, const Vector& step) HWY_ATTR {
      Vector pole = cross(start, step);
      Float size = sqrt(squared_length(pole));
      return atan2(size, dot(start, start + step)) * dot(pole, axis) / size;
    };
    Vector middle = squeezed(way);
    Vector across = squeezed(lamp.across);
    Vector along = squeezed(lamp.along);
    // Each edge is cut off at the lobe's horizon, and one more runs along that from where the outline set to where it
    // rose.
    Vector sets = grey(0.0F);
    Vector rises = grey(0.0F);
    Mask is_cut = mask_of(false);
    Float sum = 0.0F;
    const std::span<const Corner> corners = outline(lamp);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Corner own = corners[i];
      const Corner next = corners[i + 1 < corners.size() ? i + 1 : 0];
      Vector start = mul_add(across, own.x, mul_add(along, own.y, middle));
      Vector step = mul_add(across, next.x - own.x, along * (next.y - own.y));
      Float height = dot(start, axis);
      Float next_height = dot(mul_add(across, next.x, mul_add(along, next.y, middle)), axis);
      Mask starts_above = height > 0.0F;
      Mask ends_above = next_height > 0.0F;
      Float crossing = only(starts_above ^ ends_above, height / (height - next_height));
      Float first = only(~starts_above, crossing);
      sum = sum + arc(mul_add(step, first, start), step * (select(ends_above, 1.0F, crossing) - first));
      sets = select(starts_above & ~ends_above, mul_add(step, crossing, start), sets);
      rises = select(ends_above & ~starts_above, mul_add(step, crossing, start), rises);
      is_cut = is_cut | (starts_above ^ ends_above);
    }
    if (any(is_cut)) sum = sum + arc(sets, rises - sets);
    return only(in_front, abs(sum) * (0.5F / pi));
  }

 private:
  struct Corner {
    float x, y;
  };

  /// A disk's is a polygon of the same area.
  static std::span<const Corner> outline(const Lamp& lamp) {
    static constexpr std::array<Corner, 4> square{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    static const auto round = [] {
      std::array<Corner, 16> corners{};
      const float step = 2 * pi / static_cast<float>(corners.size());
      const float radius = std::sqrt(step / std::sin(step));
      for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = {radius * std::cos(step * static_cast<float>(i)), radius * std::sin(step * static_cast<float>(i))};
      }
      return corners;
    }();
    return lamp.is_disk ? std::span<const Corner>(round) : std::span<const Corner>(square);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
