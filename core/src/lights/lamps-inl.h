// The list of lamps, and the shadow rays that they share.
#pragma once

#include <tuple>
#include "lights/area-inl.h"
#include "lights/directional-inl.h"
#include "lights/spot-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

using Lamps = std::tuple<DirectionalLamp, PointLamp, SpotLamp, AreaLamp>;

/// Calls `visit` with the lamp's kind. It is the last in the list if no other has the lamp's type.
template <std::size_t index = 0, class Visit>
HWY_INLINE auto with_kind(const Lamp& lamp, const Visit& visit) {
  using Kind = std::tuple_element_t<index, Lamps>;
  if constexpr (index + 1 < std::tuple_size_v<Lamps>) {
    if (lamp.type != Kind::type) return with_kind<index + 1>(lamp, visit);
  }
  return visit(Kind());
}

HWY_INLINE Incident incident(const Lamp& lamp, const Vector& point) {
  return with_kind(lamp, [&](auto kind) HWY_ATTR HWY_FLATTEN { return kind.incident(lamp, point); });
}

/// The share of a lamp's colour that a white matte surface shows, if nothing is in the way.
HWY_INLINE Float irradiance(const Lamp& lamp, const Vector& point, const Vector& normal) {
  if (lamp.type == LightType::area) return AreaLamp::share_of_lobe(lamp, point, normal, 1.0F);
  Incident in = incident(lamp, point);
  return max(dot(in.direction, normal), 0.0F) * in.falloff * in.cone;
}

struct ShadowRay {
  Vector direction;
  Float far;
};

/// To the point of a lamp that `on_disk()` gives, if it has a radius. The ray stops just short, so that a lamp on a
/// surface still shines.
template <class OnDisk>
HWY_INLINE ShadowRay shadow_ray(const Lamp& lamp, const Incident& in, Mask needed, const OnDisk& on_disk) {
  Vector direction = in.direction;
  Float distance = in.distance;
  if (lamp.radius > 0 && any(needed)) {
    Vector target = mul_add(in_tangent_plane(in.direction, on_disk()), lamp.radius,
                            lamp.distant() ? in.direction : in.direction * in.distance);
    direction = normalize(target);
    if (!lamp.distant()) distance = sqrt(squared_length(target));
  }
  const float margin = 4 * clearance_share;
  Float far =
      lamp.distant() || lamp.endless ? infinity : mul_add(distance, 1 - margin, -margin * largest(abs(lamp.position)));
  return {direction, select(needed, max(far, tiny), out_of_use)};
}

HWY_INLINE ShadowRay shadow_ray(const Lamp& lamp, const AreaSample& sample) {
  return {sample.point.direction, select(sample.share > 0.0F, AreaLamp::short_of(lamp, sample.point), out_of_use)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
