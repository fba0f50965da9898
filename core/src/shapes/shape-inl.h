// What every shape provides, and the pieces that several are made of.
#pragma once

#include <numbers>
#include "shapes/tex_coords-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

inline Bounds around_center(const Mat4& matrix, const Vec3& reach) {
  return {Vec3(matrix[3]) - reach, Vec3(matrix[3]) + reach};
}

/// How far the unit circle about y reaches along each of the world's axes.
inline Vec3 circle_reach(const Mat4& matrix) { return glm::sqrt(matrix[0] * matrix[0] + matrix[2] * matrix[2]); }

inline Vec3 ball_reach(const Mat4& matrix) {
  return glm::sqrt(matrix[0] * matrix[0] + matrix[2] * matrix[2] + matrix[1] * matrix[1]);
}

/// A shape derives from this, and has:
///   `shape`, the kind of object that it draws, and its `traits`;
///   `half_size(object, up)`, by which it is stretched along its own axes;
///   `point(primitive, face, at)`, its surface in its own space, for sampling by area;
///   `intersect(primitive, ray, distance)`, which gives the first hit beyond the ray's `near`. Where there is none, the
///     distance is not beyond `near`, or is NaN. It may return false instead, if no lane has one;
///   `normal(primitive, point)`, outward and of length 1;
///   `tex_coords(primitive, point, normal)`, its texture coordinates;
///   `chords(primitive, ray)`, if it is a solid. Those that do not reach between `near` and `far` may be left out.
struct ShapeDefaults {
  /// `matrix` is from its own space to the world.
  static Bounds bounds(const Object& /*object*/, const Mat4& matrix) {
    return around_center(matrix, glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2]));
  }
  /// In its own space. Only a solid has one.
  static std::optional<double> volume(const Object& /*object*/) { return std::nullopt; }

  /// Of the shapes that draw one kind of object, the first in the list that suits it is used.
  static bool suits(const PlacedObject& /*placed*/) { return true; }
  /// Fills in whatever `intersect` needs besides the centre and the axes.
  static void place(const PlacedObject& /*placed*/, Primitive& /*primitive*/) {}
  static int face_count(const Primitive& /*primitive*/) { return 1; }

  /// Whether it often fills whole tiles, and so is worth a loop of its own.
  static constexpr bool fills_tiles = false;
};

/// The parts of a ray that lie in a solid, in order.
using Chords = std::array<Interval, 2>;

HWY_INLINE Interval no_chord() { return {mask_of(false), 0.0F, 0.0F}; }

inline Vec3 ring_point(double turn, double radius, double y) {
  const double angle = 2 * std::numbers::pi * turn;
  return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

inline Vec3 cube_point(int face, const Vec2& at) {
  Vec3 point;
  point[face % 3] = face < 3 ? 1 : -1;
  point[(face + 1) % 3] = 2 * at.x - 1;
  point[(face + 2) % 3] = 2 * at.y - 1;
  return point;
}

/// The part of a ray inside the unit sphere; with y left out, inside the endless unit cylinder. It is solved about the
/// ray's closest approach, which stays exact however far away the ray starts.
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

/// The part of a ray that is within `reach` of the plane y = 0.
HWY_INLINE Interval inside_slab(Float origin_y, Float direction_y, Float reach) {
  Float inverse = safe_inverse(direction_y);
  Float bottom = (-reach - origin_y) * inverse;
  Float top = (reach - origin_y) * inverse;
  return {mask_of(true), min(bottom, top), max(bottom, top)};
}

/// The part of an interval that lies between the ends of another.
HWY_INLINE Interval narrowed(const Interval& whole, const Interval& limits) {
  Float enter = max(whole.enter, limits.enter);
  Float leave = min(whole.leave, limits.leave);
  return {whole.exists & (enter <= leave), enter, leave};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
