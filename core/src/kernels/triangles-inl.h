// Where rays cross triangles, worked out as the ray sees them (Woop, Benthin and Wald, 2013).
#if defined(RAYDIAL_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_TRIANGLES_INL_H
#undef RAYDIAL_TRIANGLES_INL_H
#else
#define RAYDIAL_TRIANGLES_INL_H
#endif

#include "kernels/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

using Triangle = std::array<Vector, 3>;

HWY_INLINE Vector triangle_normal(const Triangle& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// Space turned so that the ray's longest axis is x, and sheared so that the ray runs along that axis.
struct RayView {
  RayView() = default;
  HWY_INLINE explicit RayView(const Ray& ray) {
    Vector size = abs(ray.direction);
    axis = select(size.x >= max(size.y, size.z), Int(0), select(size.y >= size.z, Int(1), Int(2)));
    origin = turned(ray.origin);
    Vector direction = turned(ray.direction);
    Float inverse = 1.0F / direction.x;
    shear = {-inverse, -direction.y * inverse, -direction.z * inverse};
  }

  /// One lane's view, in all lanes.
  HWY_INLINE RayView(const RayView& all, int lane)
      : axis(lane_of(all.axis, lane)), origin(lane_of(all.origin, lane)), shear(lane_of(all.shear, lane)) {}

  [[nodiscard]] HWY_INLINE Vector turned(const Vector& v) const {
    return select(equal(axis, 0), v, select(equal(axis, 1), Vector(v.y, v.z, v.x), Vector(v.z, v.x, v.y)));
  }
  [[nodiscard]] HWY_INLINE Triangle turned(const Triangle& corners) const {
    return {turned(corners[0]), turned(corners[1]), turned(corners[2])};
  }

  Int axis;
  Vector origin;
  Vector shear;
};

struct TriangleCrossing {
  Vector weights;  ///< Of the corners, where the ray meets their plane. They do not add up to 1.
  Float distance;  ///< 0 or NaN if the ray misses.
};

/// The corners must be turned already. Each weight comes from one edge, and is exactly opposite in the triangle on that
/// edge's other side, so no ray slips between them.
HWY_INLINE TriangleCrossing cross_turned(const RayView& ray, const Triangle& corners) {
  const auto seen = [&](const Vector& corner) HWY_ATTR {
    Vector back = ray.origin - corner;
    return Vector(back.x, mul_add(back.x, ray.shear.y, back.y), mul_add(back.x, ray.shear.z, back.z));
  };
  const auto side = [](const Vector& from, const Vector& to)
                        HWY_ATTR { return mul_add(to.y - from.y, to.z + from.z, (from.z - to.z) * (to.y + from.y)); };
  Vector a = seen(corners[0]);
  Vector b = seen(corners[1]);
  Vector c = seen(corners[2]);
  Vector weights(side(b, c), side(c, a), side(a, b));
  Mask inside = (smallest(weights) >= 0.0F) | (largest(weights) <= 0.0F);
  return {weights, only(inside, dot(weights, {a.x, b.x, c.x}) / (weights.x + weights.y + weights.z) * ray.shear.x)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
