// The section plane. It takes away a part of each ray, and fills the solids that it cuts.
#pragma once

#include "accel/meshes-inl.h"
#include "shapes/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// How far along its line a ray crosses the plane. It may be behind the ray, or vast.
HWY_INLINE Float crossing(const SectionPlane& plane, const Ray& ray) {
  return (plane.offset - dot(ray.origin, plane.normal)) * safe_inverse(dot(ray.direction, plane.normal));
}

/// The lanes whose hit is a cut face.
HWY_INLINE Mask hits_cut_face(const SectionPlane& plane, const Ray& ray) {
  return abs(ray.far - crossing(plane, ray)) <= clearance_share * ray.far;
}

/// While it lasts, the rays are only the parts of themselves that are not cut away.
template <Query query>
class SectionedRays {
 public:
  HWY_NOINLINE SectionedRays(const FlatGeometry& geometry, Rays& rays, Subset among)
      : geometry_(geometry), plane_(*geometry.section), rays_(rays) {
    fill_cut_faces(among);
    for (int i = 0; i < rays.count; ++i) {
      Ray& ray = rays.packets[i];
      Float distance = max(crossing(plane_, ray), 0.0F);
      Mask leaves = safe_inverse(dot(ray.direction, plane_.normal)) > 0.0F;
      whole_[i] = {ray.near, ray.far};
      ray.near = select(leaves, ray.near, max(ray.near, distance));
      ray.far = cut_far_[i] = select(leaves, min(ray.far, distance), ray.far);
    }
  }

  SectionedRays(const SectionedRays&) = delete;
  SectionedRays& operator=(const SectionedRays&) = delete;

  HWY_NOINLINE ~SectionedRays() {
    for (int i = 0; i < rays_.count; ++i) {
      Ray& ray = rays_.packets[i];
      ray.near = whole_[i].x;
      ray.far = select(ray.far < cut_far_[i], ray.far, whole_[i].y);
    }
  }

 private:
  /// A ray hits a cut face if it crosses the plane inside a solid.
  HWY_INLINE void fill_cut_faces(Subset among) {
    Extent crossings;
    for (int i = 0; i < rays_.count; ++i) {
      const Ray& ray = rays_.packets[i];
      Float distance = crossing(plane_, ray);
      crossings.add(mul_add(ray.direction, distance, ray.origin), (distance > ray.near) & (distance < ray.far));
    }
    const Box reached = crossings.box();
    for (const CutSolid& solid : plane_.solids) {
      if (among.has(solid.primitives.front()) && reached.overlaps(solid.box)) fill(solid);
    }
  }

  HWY_NOINLINE void fill_operand(std::int32_t index) {
    for (int i = 0; i < rays_.count; ++i) {
      Ray& ray = rays_.packets[i];
      Float distance = crossing(plane_, ray);
      Mask inside = Operand<Shapes>::holds(*geometry_.primitives[index].operand, ray, distance,
                                           (distance > ray.near) & (distance < ray.far));
      record<query>(ray, only(inside, distance), index);
      if (query == Query::nearest) rays_.faces[i] = select(inside, Int(0), rays_.faces[i]);
    }
  }

  /// From a point inside a solid, the first surface in any direction is seen from behind.
  HWY_NOINLINE void fill(const CutSolid& solid) {
    const std::int32_t first = solid.primitives.front();
    if (geometry_.primitives[first].operand != nullptr) return fill_operand(first);
    PacketSet asking = PacketSet::none();
    LaneBits wanted{};
    probes_.count = rays_.count;
    for (int i = 0; i < rays_.count; ++i) {
      const Ray& ray = rays_.packets[i];
      Float distance = crossing(plane_, ray);
      Vector point = mul_add(ray.direction, distance, ray.origin);
      Mask near_it = (distance > ray.near) & (distance < ray.far) &
                     (largest(max(Vector(solid.box.low) - point, point - solid.box.high)) <= 0.0F);
      probes_.packets[i] = {ray.origin, ray.direction, distance, select(near_it, infinity, out_of_use), no_primitive};
      probes_.faces[i] = 0;
      wanted[i] = static_cast<std::uint16_t>(bits_of(near_it));
      asking.add(i, any(near_it));
    }
    for (const std::int32_t index : solid.primitives) probe(index, asking, wanted);
    asking.for_each([&](int i) HWY_ATTR {
      const Ray& ray = probes_.packets[i];
      Float leaving = 0.0F;
      for_each_distinct(ray.primitive, not_negative(ray.primitive), [&](std::int32_t index, Mask active) HWY_ATTR {
        Vector outward = outward_at_hit(geometry_.primitives[index], ray, probes_.faces[i], active);
        leaving = select(active, dot(outward, ray.direction), leaving);
      });
      Mask inside = solid.face_sums.winding() == Winding::outward ? leaving > 0.0F : leaving < 0.0F;
      record<query>(rays_.packets[i], only(inside, ray.near), first);
      if (query == Query::nearest) rays_.faces[i] = select(inside, Int(0), rays_.faces[i]);
    });
  }

  HWY_NOINLINE void probe(std::int32_t index, PacketSet packets, const LaneBits& wanted) {
    const Primitive& primitive = geometry_.primitives[index];
    if (primitive.mesh != nullptr) {
      return MeshIntersector<Query::nearest>(geometry_, index, probes_).trace_apart(packets, wanted);
    }
    packets.for_each([&](int i) HWY_ATTR {
      with_shape(primitive.tag, [&](auto shape) HWY_ATTR {
        Float distance;
        if (shape.intersect(primitive, probes_.packets[i], distance)) {
          record<Query::nearest>(probes_.packets[i], distance, index);
        }
      });
    });
  }

  /// A mesh's goes by its winding.
  static HWY_NOINLINE Vector outward_at_hit(const Primitive& primitive, const Ray& ray, Int face, Mask active) {
    if (primitive.mesh != nullptr) return MeshSurface(primitive, ray, face, active).outward();
    Vector outward;
    with_shape(primitive.tag, [&](auto shape) HWY_ATTR { outward = shape.normal(primitive, hit_point(ray)); });
    return outward;
  }

  const FlatGeometry& geometry_;
  const SectionPlane& plane_;
  Rays& rays_;
  Rays probes_;
  Packets<Pair> whole_;  ///< Each ray's `near` and `far` without the cut.
  Packets<Float> cut_far_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
