// A box.
#pragma once

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Cuboid : ShapeDefaults {
  static constexpr Shape shape = Shape::box;
  static constexpr ShapeTraits traits{.solid = true, .straight_edges = true};

  static Vec3 half_size(const Object& box, Up up) { return glm::abs(box.size * from_y_up(up)) / 2.0; }
  static std::optional<double> volume(const Object& /*box*/) { return 8; }

  static int face_count(const Primitive& /*primitive*/) { return 6; }
  static Vec3 point(const Primitive& /*primitive*/, int face, const Vec2& at) { return cube_point(face, at); }

  static HWY_INLINE bool intersect(const Primitive& box, const Ray& ray, Float& distance) {
    distance = first_end(ray, chord(box, ray));
    return true;
  }

  static HWY_INLINE Chords chords(const Primitive& box, const Ray& ray) { return {chord(box, ray), no_chord()}; }

  static HWY_INLINE Vector normal(const Primitive& box, const Vector& point) {
    return normalize(normal_to_world(box, nearest_face(box, to_local(box, point))));
  }

  static HWY_INLINE TexCoords tex_coords(const Primitive& box, const Vector& point, const Vector& normal) {
    Vector local = to_local(box, point);
    Vector n = nearest_face(box, local);
    return coords_to_world(box, face_coords(local, {n.z + abs(n.y), 0.0F, -n.x}, {0.0F, 1.0F - abs(n.y), -n.y}),
                           normal);
  }

 private:
  static HWY_INLINE Interval chord(const Primitive& box, const Ray& ray) {
    Ray local = to_local(box, ray);
    return ray_inside(Box::around({}, 1), local.origin, safe_inverse(local.direction), 0.0F, infinity);
  }

  static HWY_INLINE Vector nearest_face(const Primitive& box, const Vector& local) {
    Vector depth = (grey(1.0F) - abs(local)) * box.half;
    Mask x = depth.x <= min(depth.y, depth.z);
    Mask y = ~x & (depth.y <= depth.z);
    return {only(x, copy_sign(1.0F, local.x)), only(y, copy_sign(1.0F, local.y)),
            only(~(x | y), copy_sign(1.0F, local.z))};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
