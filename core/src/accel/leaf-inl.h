// The faces in one leaf of a mesh's BVH.
#pragma once

#include "accel/mesh_bvh.hpp"
#include "accel/query-inl.h"
#include "shapes/mesh-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class Leaf {
 public:
  HWY_INLINE Leaf(const MeshBvh& bvh, Link link, Sides sides)
      : bvh_(bvh), numbers_(bvh.corners_of(link)), count_(link.items()), first_(link.first()), sides_(sides) {}

  [[nodiscard]] HWY_INLINE int count() const { return count_; }

  /// A packet of rays against each face in turn.
  template <Query query>
  HWY_INLINE void intersect(const RayView& view, Ray& ray) const {
    HWY_UNLIKELY(bvh_.point_radius) ? intersect_each<query, 1>(view, ray) : intersect_each<query, 3>(view, ray);
  }

  /// One ray, in all lanes of `view`, against all faces at once. Returns whether it hit one. A `nearest` query then
  /// gives the face and shortens `far`.
  template <Query query>
  HWY_INLINE bool intersect(const RayView& view, int axis, float near, float& far, std::int32_t& face) const {
    return HWY_UNLIKELY(bvh_.point_radius) ? intersect_all<query, 1>(view, axis, near, far, face)
                                           : intersect_all<query, 3>(view, axis, near, far, face);
  }

 private:
  static constexpr std::array<int, 4> next_axis{1, 2, 0, 1};

  template <Query query, int corners>
  HWY_INLINE void intersect_each(const RayView& view, Ray& ray) const {
    Ray own = ray;  // A copy stays in registers.
    for (int k = 0; k < count_; ++k) {
      const auto corner = [&](int i) HWY_ATTR {
        return view.turned(Vector(*row<corners>(0, k, i), *row<corners>(1, k, i), *row<corners>(2, k, i)));
      };
      record<query>(own, distances<query, corners>(view, corner), first_ + k);
    }
    ray.far = own.far;
    if (query == Query::nearest) ray.primitive = own.primitive;
  }

  template <Query query, int corners>
  HWY_INLINE bool intersect_all(const RayView& view, int axis, float near, float& far, std::int32_t& face) const {
    bool found = false;
    for (int from = 0; from < (lanes < MeshBvh::leaf_size ? count_ : 1); from += lanes) {
      const auto corner = [&](int i) HWY_ATTR {
        return Vector(load(row<corners>(axis, from, i)), load(row<corners>(next_axis[axis], from, i)),
                      load(row<corners>(next_axis[axis + 1], from, i)));
      };
      Float distance = distances<query, corners>(view, corner);
      const std::uint64_t hits = bits_of((distance > near) & (distance < far)) & ((1U << (count_ - from)) - 1);
      found = found || hits != 0;
      if (query == Query::any) continue;
      for_each_bit(hits, [&](int lane) HWY_ATTR {
        const float own = lane_of(distance, lane);
        face = own < far ? first_ + from + lane : face;
        far = std::min(own, far);
      });
    }
    return found;
  }

  template <int corners>
  [[nodiscard]] HWY_INLINE const float* row(int axis, int face, int corner) const {
    return numbers_ + (std::ptrdiff_t{axis} * corners + corner) * count_ + face;
  }

  template <Query query, int corners, class Corner>
  [[nodiscard]] HWY_INLINE Float distances(const RayView& view, const Corner& corner) const {
    if (corners == 1) return intersect_ball(view, corner(0), *bvh_.point_radius);
    TriangleHit hit = intersect_turned(view, {corner(0), corner(1), corner(2)});
    if (query == Query::any || sides_ == Sides::both) return hit.distance;
    return only((hit.weights.x + hit.weights.y + hit.weights.z) * view.shear.x < 0.0F, hit.distance);
  }

  const MeshBvh& bvh_;
  const float* numbers_;
  int count_;
  int first_;
  Sides sides_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
