// Where rays cross each form, and its normal there.
// A `cross_` function gives the first crossing beyond the ray's `near`, as a distance that is not beyond `near` (or is
// NaN) where there is none. It may return false instead, if no lane has one.
#if defined(RAYDIAL_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SHAPES_INL_H
#undef RAYDIAL_SHAPES_INL_H
#else
#define RAYDIAL_SHAPES_INL_H
#endif

#include "kernels/boxes-inl.h"
#include "kernels/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct LocalRay {
  Vector origin;
  Vector direction;  ///< Scaled so that distances along it stay those of the world.
};

HWY_INLINE Vector to_local(const Primitive& primitive, const Vector& point) {
  return times_rows(primitive.rows, point - primitive.center);
}

HWY_INLINE LocalRay to_local(const Primitive& primitive, const Ray& ray) {
  return {to_local(primitive, ray.origin), times_rows(primitive.rows, ray.direction)};
}

/// The first end of an interval that lies beyond the ray's `near`.
HWY_INLINE Float first_end(const Ray& ray, Mask crosses, Float enter, Float leave) {
  return only(crosses, select(enter > ray.near, enter, leave));
}

// The quadrics are solved about the ray's closest approach, which stays exact however far away the ray starts.

HWY_INLINE bool cross_sphere(const Primitive& sphere, const Ray& ray, Float& distance) {
  Vector to_center = Vector(sphere.center) - ray.origin;
  Float closest = dot(to_center, ray.direction);
  Vector miss = mul_add(ray.direction, -closest, to_center);
  Float chord_squared = sphere.radius * sphere.radius - dot(miss, miss);
  Mask crosses = chord_squared > 0.0F;
  if (none(crosses)) return false;
  Float half_chord = sqrt(only(crosses, chord_squared));
  distance = first_end(ray, crosses, closest - half_chord, closest + half_chord);
  return true;
}

/// The part of a ray inside the unit sphere; with y left out, inside the endless unit cylinder.
HWY_INLINE bool inside_unit_ball(const Vector& origin, const Vector& direction, Interval& inside) {
  Float inverse = 1.0F / squared_length(direction);
  Float closest = -dot(origin, direction) * inverse;
  Vector miss = mul_add(direction, closest, origin);
  Float room = 1.0F - dot(miss, miss);
  inside.exists = room > 0.0F;
  if (none(inside.exists)) return false;
  Float half_chord = sqrt(only(inside.exists, room * inverse));
  inside.enter = closest - half_chord;
  inside.leave = closest + half_chord;
  return true;
}

/// The part of a ray that is between `low` and `high` along one axis.
HWY_INLINE Interval inside_slab(Float origin, Float inverse_direction, Float low, Float high) {
  Float a = (low - origin) * inverse_direction;
  Float b = (high - origin) * inverse_direction;
  return {mask_of(true), min(a, b), max(a, b)};
}

HWY_INLINE bool cross_ellipsoid(const Primitive& ellipsoid, const Ray& ray, Float& distance) {
  LocalRay local = to_local(ellipsoid, ray);
  Interval inside;
  if (!inside_unit_ball(local.origin, local.direction, inside)) return false;
  distance = first_end(ray, inside.exists, inside.enter, inside.leave);
  return true;
}

HWY_INLINE bool cross_plane(const Primitive& plane, const Ray& ray, Float& distance) {
  distance = dot(Vector(plane.center) - ray.origin, plane.rows[1]) / dot(ray.direction, plane.rows[1]);
  return true;
}

template <Form form>
HWY_INLINE bool cross_flat(const Primitive& flat, const Ray& ray, Float& distance) {
  cross_plane(flat, ray, distance);
  if (none((distance > ray.near) & (distance < ray.far))) return false;
  Vector point = to_local(flat, mul_add(ray.direction, distance, ray.origin));
  // A hair too large, so that no ray slips between two squares that share an edge.
  const float reach = 1 + 0.25F * clearance_share * flat.magnitude / std::min(flat.half.x, flat.half.z);
  Float spread = form == Form::square ? max(abs(point.x), abs(point.z)) : point.x * point.x + point.z * point.z;
  distance = only(spread <= reach, distance);
  return true;
}

HWY_INLINE bool cross_cylinder(const Primitive& cylinder, const Ray& ray, Float& distance) {
  LocalRay local = to_local(cylinder, ray);
  Interval tube;
  if (!inside_unit_ball({local.origin.x, 0.0F, local.origin.z}, {local.direction.x, 0.0F, local.direction.z}, tube)) {
    return false;
  }
  Interval ends = inside_slab(local.origin.y, safe_inverse(local.direction.y), -1.0F, 1.0F);
  if (cylinder.caps) {
    Float enter = max(tube.enter, ends.enter);
    Float leave = min(tube.leave, ends.leave);
    distance = first_end(ray, tube.exists & (enter <= leave), enter, leave);
  } else {
    Float enter = only((tube.enter >= ends.enter) & (tube.enter <= ends.leave), tube.enter);
    Float leave = only((tube.leave >= ends.enter) & (tube.leave <= ends.leave), tube.leave);
    distance = first_end(ray, tube.exists, enter, leave);
  }
  return true;
}

HWY_INLINE bool cross_cone(const Primitive& cone, const Ray& ray, Float& distance) {
  LocalRay local = to_local(cone, ray);
  const Vector& d = local.direction;
  Float closest = -dot(local.origin, d) / squared_length(d);
  Vector o = mul_add(d, closest, local.origin);
  if (none(dot(o, o) < 2.001F)) return false;
  // On the side, x^2 + z^2 = r^2 with r = (1 - y) / 2.
  Float r = 0.5F - 0.5F * o.y;
  Float r_rate = -0.5F * d.y;
  Float a = d.x * d.x + d.z * d.z - r_rate * r_rate;
  Float b = o.x * d.x + o.z * d.z - r * r_rate;
  Float c = o.x * o.x + o.z * o.z - r * r;
  Float discriminant = b * b - a * c;
  Float q = -(b + copy_sign(sqrt(max(discriminant, 0.0F)), b));
  distance = infinity;
  const auto consider = [&](Float step, Mask on_surface) HWY_ATTR {
    Float t = closest + step;
    distance = select(on_surface & (t > ray.near) & (t < distance), t, distance);
  };
  Mask real = discriminant >= -1e-7F * b * b;  // A ray through the very tip has a double root.
  Float first = q / a;
  Float second = c / q;
  consider(first, real & (abs(mul_add(d.y, first, o.y)) <= 1.000001F));
  consider(second, real & (abs(mul_add(d.y, second, o.y)) <= 1.000001F));
  if (cone.caps) {
    Float step = (-1.0F - o.y) / d.y;
    Vector point = mul_add(d, step, o);
    consider(step, point.x * point.x + point.z * point.z <= 1.000002F);
  }
  return true;
}

HWY_INLINE bool cross_box(const Primitive& box, const Ray& ray, Float& distance) {
  LocalRay local = to_local(box, ray);
  Interval inside = ray_inside(Box::around({}, 1), local.origin, safe_inverse(local.direction), 0.0F, infinity);
  distance = first_end(ray, inside.exists, inside.enter, inside.leave);
  return true;
}

HWY_INLINE Triangle corners_of(const Primitive& triangle) {
  return {triangle.rows[0], triangle.rows[1], triangle.rows[2]};
}

HWY_INLINE bool cross_triangle(const Primitive& triangle, const Ray& ray, Float& distance) {
  RayView view(ray);
  distance = cross_turned(view, view.turned(corners_of(triangle))).distance;
  return true;
}

/// For vectors of any size, whose squared length a float might not hold.
HWY_INLINE Vector normalize_any(const Vector& v) { return normalize(v * (1.0F / max(largest(abs(v)), tiny))); }

/// Which lanes of a cylinder's or a cone's surface are on a cap: those nearer to it than to the side.
HWY_INLINE Mask on_cap(const Primitive& primitive, const Vector& local) {
  if (!primitive.caps) return mask_of(false);
  const bool cone = primitive.form == Form::cone;
  Float rim = cone ? 0.5F - 0.5F * local.y : 1.0F;
  Float to_cap = cone ? local.y + 1.0F : 1.0F - abs(local.y);
  return abs(to_cap) * primitive.half.y < abs(rim - sqrt(local.x * local.x + local.z * local.z)) * primitive.radius;
}

/// The outward normal in a primitive's own space, of any length.
HWY_INLINE Vector local_normal(const Primitive& primitive, const Vector& local) {
  switch (primitive.form) {
    case Form::cylinder:
      return select(on_cap(primitive, local), Vector(0.0F, copy_sign(1.0F, local.y), 0.0F),
                    Vector(local.x, 0.0F, local.z));
    case Form::cone: {
      Float from_axis = sqrt(local.x * local.x + local.z * local.z);
      return select(on_cap(primitive, local), Float3{0, -1, 0}, Vector(local.x, 0.5F * from_axis + 1e-12F, local.z));
    }
    case Form::box: {
      Vector depth = (Vector(Float(1)) - abs(local)) * primitive.half;
      Mask x = depth.x <= min(depth.y, depth.z);
      Mask y = ~x & (depth.y <= depth.z);
      return {only(x, copy_sign(1.0F, local.x)), only(y, copy_sign(1.0F, local.y)),
              only(~(x | y), copy_sign(1.0F, local.z))};
    }
    default: return local;
  }
}

/// Of length 1. Not for meshes.
HWY_INLINE Vector outward_normal(const Primitive& primitive, const Vector& point) {
  switch (primitive.form) {
    case Form::sphere: return normalize(point - primitive.center);
    case Form::plane:
    case Form::square:
    case Form::disk: return primitive.rows[1] * (1 / length(primitive.rows[1]));
    case Form::triangle: return normalize_any(triangle_normal(corners_of(primitive)));
    default: return normalize(times_columns(primitive.rows, local_normal(primitive, to_local(primitive, point))));
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
