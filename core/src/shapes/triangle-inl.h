// Where rays hit triangles, worked out as the ray sees them (Woop, Benthin and Wald, 2013).
#pragma once

#include "shapes/shape-inl.h"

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

  /// Turned, like the origin.
  [[nodiscard]] HWY_INLINE Vector direction() const { return Vector(-1.0F, shear.y, shear.z) * (1.0F / shear.x); }

  Int axis;
  Vector origin;
  Vector shear;
};

struct TriangleHit {
  Vector weights;  ///< Of the corners, where the ray meets their plane. They do not add up to 1.
  Float distance;  ///< 0 or NaN if the ray misses.
};

/// The corners must be turned already. Each weight comes from one edge, and is exactly opposite in the triangle on that
/// edge's other side, so no ray slips between them.
HWY_INLINE TriangleHit intersect_turned(const RayView& ray, const Triangle& corners) {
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

inline Vec3 triangle_point(const std::array<Vec3, 3>& corners, const Vec2& at) {
  return corners[0] + at.x * (corners[1] - corners[0] + at.y * (corners[2] - corners[1]));
}

/// A triangle that is an object of its own. Its corners are at the texture coordinates (0, 0), (1, 0) and (0, 1).
struct LoneTriangle : ShapeDefaults {
  static constexpr Shape shape = Shape::triangle;
  static constexpr ShapeTraits traits{.flat = true, .own_space = false};

  static Vec3 half_size(const Object& /*triangle*/, Up /*up*/) { return Vec3(1); }
  static Bounds bounds(const Object& triangle, const Mat4& matrix) {
    Bounds all;
    for (const Vec3& corner : triangle.points) all.add(transform_point(matrix, corner));
    return all;
  }

  static void place(const PlacedObject& placed, Primitive& triangle) {
    triangle.magnitude = 0;
    for (int i = 0; i < 3; ++i) {
      triangle.rows[i] = to_float3(transform_point(placed.matrix, placed.object.points[i]));
      triangle.magnitude = std::max(triangle.magnitude, largest(abs(triangle.rows[i])));
    }
  }

  static Vec3 point(const Primitive& triangle, int /*face*/, const Vec2& at) {
    return triangle_point({to_vec3(triangle.rows[0]), to_vec3(triangle.rows[1]), to_vec3(triangle.rows[2])}, at);
  }

  static HWY_INLINE bool intersect(const Primitive& triangle, const Ray& ray, Float& distance) {
    RayView view(ray);
    distance = intersect_turned(view, view.turned(corners_of(triangle))).distance;
    return true;
  }

  static HWY_INLINE Vector normal(const Primitive& triangle, const Vector& /*point*/) {
    return normalize_any(triangle_normal(corners_of(triangle)));
  }

  static HWY_INLINE TexCoords tex_coords(const Primitive& triangle, const Vector& point, const Vector& /*normal*/) {
    const Float3x3& corner = triangle.rows;
    TexCoords coords =
        triangle_coords({0.0F, 0.0F}, corner[1] - corner[0], corner[2] - corner[0], {1.0F, 0.0F}, {0.0F, 1.0F});
    coords.u = dot(point - corner[0], coords.u_gradient);
    coords.v = dot(point - corner[0], coords.v_gradient);
    return coords;
  }

 private:
  static HWY_INLINE Triangle corners_of(const Primitive& triangle) {
    return {triangle.rows[0], triangle.rows[1], triangle.rows[2]};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
