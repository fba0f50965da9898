// A cylinder about the y axis. It is solid if it has caps.
#pragma once

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// What a cylinder and a cone share. `Profile` gives the volume, the side's radius and normal, and the way to a cap.
template <class Profile>
struct Lathed : ShapeDefaults {
  static constexpr ShapeTraits traits{.solid = true, .curved = true};

  static Vec3 half_size(const Object& object, Up /*up*/) { return {object.radius, object.height / 2, object.radius}; }
  static Bounds bounds(const Object& /*object*/, const Mat4& matrix) {
    return around_center(matrix, circle_reach(matrix) + glm::abs(Vec3(matrix[1])));
  }
  static std::optional<double> volume(const Object& object) {
    return object.caps ? std::optional(Profile::capped_volume) : std::nullopt;
  }

  static void place(const PlacedObject& placed, Primitive& primitive) {
    const Mat3 axes(placed.matrix);
    primitive.traits.solid = placed.object.caps;
    primitive.radius = std::max(primitive.half.x, primitive.half.z);
    if (even_scale({glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])})) {
      primitive.hull = Hull::tube;
    }
  }

  static HWY_INLINE Vector normal(const Primitive& primitive, const Vector& point) {
    Vector local = to_local(primitive, point);
    Vector own = select(on_cap(primitive, local), Vector(0.0F, Profile::nearest_cap(local.y), 0.0F),
                        Vector(local.x, Profile::side_rise(from_axis(local)), local.z));
    return normalize(normal_to_world(primitive, own));
  }

  static HWY_INLINE TexCoords tex_coords(const Primitive& primitive, const Vector& point, const Vector& normal) {
    Vector local = to_local(primitive, point);
    TexCoords own = select(on_cap(primitive, local), coords_from_above(local), wrapped_coords(local));
    return coords_to_world(primitive, own, normal);
  }

 private:
  static HWY_INLINE Float from_axis(const Vector& local) { return sqrt(local.x * local.x + local.z * local.z); }

  /// The lanes that are nearer to a cap than to the side.
  static HWY_INLINE Mask on_cap(const Primitive& primitive, const Vector& local) {
    if (!primitive.traits.solid) return mask_of(false);
    return abs(local.y - Profile::nearest_cap(local.y)) * primitive.half.y <
           abs(Profile::rim(local.y) - from_axis(local)) * primitive.radius;
  }
};

struct Cylinder : Lathed<Cylinder> {
  static constexpr Shape shape = Shape::cylinder;
  static constexpr double capped_volume = 2 * std::numbers::pi;

  static int face_count(const Primitive& cylinder) { return cylinder.traits.solid ? 3 : 1; }
  static Vec3 point(const Primitive& /*primitive*/, int face, const Vec2& at) {
    return face == 0 ? ring_point(at.x, 1, 2 * at.y - 1) : ring_point(at.x, at.y, face == 1 ? -1 : 1);
  }

  static HWY_INLINE Float rim(Float /*y*/) { return 1.0F; }
  static HWY_INLINE Float side_rise(Float /*radius*/) { return 0.0F; }
  static HWY_INLINE Float nearest_cap(Float y) { return copy_sign(1.0F, y); }

  static HWY_INLINE bool intersect(const Primitive& cylinder, const Ray& ray, Float& distance) {
    Ray local = to_local(cylinder, ray);
    Interval tube;
    if (!inside_tube(local, tube)) return false;
    Interval slab = inside_slab(local.origin.y, local.direction.y, 1.0F);
    if (cylinder.traits.solid) {
      distance = first_end(ray, narrowed(tube, slab));
    } else {
      const auto on_side = [&](Float t) HWY_ATTR { return only((t >= slab.enter) & (t <= slab.leave), t); };
      distance = first_end(ray, {tube.exists, on_side(tube.enter), on_side(tube.leave)});
    }
    return true;
  }

  static HWY_INLINE Chords chords(const Primitive& cylinder, const Ray& ray) {
    Ray local = to_local(cylinder, ray);
    Interval tube = no_chord();
    inside_tube(local, tube);
    return {narrowed(tube, inside_slab(local.origin.y, local.direction.y, 1.0F)), no_chord()};
  }

 private:
  static HWY_INLINE bool inside_tube(const Ray& local, Interval& tube) {
    return inside_unit_ball({local.origin.x, 0.0F, local.origin.z}, {local.direction.x, 0.0F, local.direction.z}, tube);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
