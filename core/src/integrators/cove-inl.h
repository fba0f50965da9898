// The world's backdrop. It turns with the camera, so that it is behind the subject in every view, and is therefore in
// no BVH. Lamps shine through it.
#pragma once

#include "integrators/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class CoveSurface {
 public:
  explicit CoveSurface(const FlatScene& scene)
      : cove_(*scene.cove),
        materials_(*scene.materials),
        up_(scene.lights.up),
        back_(scene.lights.ahead * -1),
        corner_(cove_.foot - back_ * (wall_distance * cove_.size)),
        bend_(bend_radius * cove_.size) {}

  /// Infinity if a ray does not meet it. Only the camera's see an `endless` wall, so light still comes from above.
  [[nodiscard]] HWY_INLINE Float distance(const Vector& origin, const Vector& direction, bool endless) const {
    Pair start = in_profile(origin - corner_);
    Pair step = in_profile(direction);
    const auto way_out = [](Float from, Float by) HWY_ATTR { return select(by < -1e-6F, from / -by, infinity); };
    Float flat = min(way_out(start.x, step.x), way_out(start.y, step.y));
    Mask meets = (start.x > 0.0F) & (start.y > 0.0F) & (flat < infinity);
    Float height = mul_add(step.y, flat, start.y);
    if (!endless) meets = meets & (height < wall_height * cove_.size);
    // A ray that would end in the corner leaves the bend's circle before that.
    Pair offset{start.x - bend_, start.y - bend_};
    Float inverse = 1.0F / (squared(step.x) + squared(step.y));
    Float nearest = -(offset.x * step.x + offset.y * step.y) * inverse;
    Float miss = squared(mul_add(step.x, nearest, offset.x)) + squared(mul_add(step.y, nearest, offset.y));
    Float curved = nearest + sqrt(max(bend_ * bend_ - miss, 0.0F) * inverse);
    Float found = select(max(mul_add(step.x, flat, start.x), height) < bend_, curved, flat);
    return select(meets & (found > 0.0F), found, infinity);
  }

  /// Takes their hits from the rays that meet it first.
  HWY_NOINLINE void hide_what_is_behind(Wave& wave) const {
    for (int i = 0; i < wave.rays.count; ++i) {
      Ray& ray = wave.rays.packets[i];
      Mask hidden = distance(ray.origin, ray.direction, wave.from_camera()) < ray.far;
      ray.primitive = select(hidden, Int(no_primitive), ray.primitive);
    }
  }

  /// For the rays that have hit no primitive, once the other surfaces are found.
  HWY_NOINLINE void add_surfaces(Wave& wave) const {
    Extent extent;
    for (int i = 0; i < wave.rays.count; ++i) {
      Ray& ray = wave.rays.packets[i];
      Surface& surface = wave.surfaces[i];
      Mask others = not_negative(ray.primitive);
      Float far = distance(ray.origin, ray.direction, wave.from_camera());
      Mask own = ~others & (ray.far > 0.0F) & (far < infinity);
      if (none(own)) continue;
      ray.far = select(own, far, ray.far);
      Vector point = hit_point(ray);
      Vector normal = normal_at(point);
      Float clearance = (largest(abs(point)) + far + largest(abs(corner_)) + bend_) * clearance_share;
      surface = {select(own, mul_add(normal, clearance, point), surface.origin), select(own, normal, surface.normal),
                 select(own, cove_.color, surface.base), surface.hit | own,
                 select(own, Int(materials_.cove), surface.material)};
      wave.shared_coefficients[i] = any(others) ? nullptr : &materials_.phong[materials_.cove];
      extent.add(surface.origin, own);
      wave.left_behind = no_primitive;
    }
    wave.bounds.add(extent.box());
  }

 private:
  // In radii of the subject.
  static constexpr float wall_distance = 3.5F;
  static constexpr float bend_radius = 2.4F;
  static constexpr float wall_height = 4;

  /// Away from the wall, and up.
  [[nodiscard]] HWY_INLINE Pair in_profile(const Vector& v) const { return {dot(v, back_), dot(v, up_)}; }

  [[nodiscard]] HWY_INLINE Vector normal_at(const Vector& point) const {
    Pair at = in_profile(point - corner_);
    return normalize(mul_add(back_, max(bend_ - at.x, 0.0F), Vector(up_) * max(bend_ - at.y, 0.0F)));
  }

  const Cove& cove_;
  const Materials& materials_;
  Float3 up_, back_;
  Float3 corner_;  ///< On the line where the floor and the wall would meet.
  float bend_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
