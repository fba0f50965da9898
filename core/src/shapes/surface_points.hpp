// Points on the surfaces of primitives, for the methods that start from a surface rather than from a ray.
#pragma once

#include "shapes/primitive.hpp"

namespace raydial::inline shapes {

/// The ball in which radiosity and photons work.
struct LitRegion {
  Float3 center;
  float core = 0;    ///< Holds the subject, the lights and any walls around them.
  float radius = 0;  ///< Their light has faded out by here.
};

Vec3 nearest_on_plane(const Primitive& plane, const Vec3& point);

struct SurfacePoint {
  Float3 point;
  Float3 normal;       ///< Of length 1; outward for a solid.
  float area = 0;      ///< For each unit of u times v.
  float u_length = 0;  ///< World length for each unit of u.
  float v_length = 0;
};

/// A primitive's surface as faces, each the image of the unit square. A plane's one face covers the region.
class PrimitiveSurface {
 public:
  PrimitiveSurface(const Primitive& primitive, const Mat4& to_world, const LitRegion& region);

  [[nodiscard]] int face_count() const { return raydial::face_count(*primitive_); }
  [[nodiscard]] SurfacePoint at(int face, float u, float v) const;
  [[nodiscard]] float area(int face) const;
  /// The point's normal, turned to the side that rays take for the front.
  [[nodiscard]] Float3 front(const SurfacePoint& at) const;
  /// False where other operands hide or remove it.
  [[nodiscard]] bool is_exposed(Float3 point) const { return raydial::is_exposed(*primitive_, point); }
  /// How far from it a ray must start to be sure of its side.
  [[nodiscard]] float clearance(Float3 point) const;

 private:
  const Primitive* primitive_;
  Mat4 to_world_;
};

/// A direction whose pdf follows its cosine with the normal, from two numbers between 0 and 1.
Float3 cosine_direction(Float3 normal, std::array<float, 2> random);

/// `axis` turned by the angle with this cosine, a share of a turn around itself.
Float3 direction_around(Float3 axis, float cosine, float turn);

}  // namespace raydial::inline shapes
