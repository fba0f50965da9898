// Finds which faces of one mesh the rays of a wave hit.
#pragma once

#include "accel/stream-inl.h"
#include "accel/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The rays are taken into the mesh's own space, where their `primitive` is a face.
template <Query query>
class MeshIntersector {
 public:
  MeshIntersector(const FlatGeometry& geometry, std::int32_t index, Rays& rays, Sides sides = Sides::both)
      : index_(index),
        primitive_(geometry.primitives[index]),
        bvh_(*primitive_.mesh->bvh),
        sides_(sides),
        rays_(rays) {}

  /// Coherent rays share one walk.
  HWY_NOINLINE void trace_together(PacketSet packets, Faces faces) {
    PacketSet used = PacketSet::none();
    packets.for_each([&](int i) HWY_ATTR {
      local_[i] = to_local(primitive_, rays_.packets[i]);
      used.add(i, any(in_use(local_[i])));
    });
    if (used.empty()) return;
    WaveWalker<query>(local_, used, Coherence::coherent, faces)
        .walk_down(bvh_, [&](const Branch& leaf, PacketSet near, const LaneBits& inside)
                             HWY_ATTR { test_leaf(Leaf(bvh_, leaf.link(), sides_), near, inside); });
    hand_back(viewed_);
  }

  /// Only the lanes that are `wanted` are traced.
  HWY_NOINLINE void trace_apart(PacketSet packets, const LaneBits& wanted) {
    RayStream<query> stream(bvh_, sides_, local_);
    PacketSet used = PacketSet::none();
    packets.for_each([&](int i) HWY_ATTR HWY_FLATTEN {
      const Ray& ray = rays_.packets[i];
      Interval part = ray_inside(primitive_.mesh->bounds, ray.origin, safe_inverse(ray.direction), ray.near, ray.far);
      const std::uint64_t inside = wanted[i] & bits_of(part.exists & in_use(ray));
      if (inside == 0) return;
      local_[i] = to_local(primitive_, ray);
      stream.add(i, inside);
      used.add(i, 1);
    });
    stream.trace(used);
    hand_back(used);
  }

 private:
  /// The lanes hold the rays or the faces, whichever fills them better.
  HWY_INLINE void test_leaf(const Leaf& leaf, PacketSet packets, const LaneBits& inside) {
    packets.without(viewed_).for_each([&](int i) HWY_ATTR {
      views_[i] = RayView(local_[i]);
      viewed_.add(i, 1);
    });
    packets.for_each([&](int i) HWY_ATTR HWY_FLATTEN {
      if (static_cast<int>(hwy::PopCount(inside[i])) * ((leaf.count() + lanes - 1) / lanes) > leaf.count()) {
        leaf.intersect<query>(views_[i], local_[i]);
      } else {
        test_lanes(leaf, views_[i], local_[i], inside[i]);
      }
    });
  }

  static HWY_INLINE void test_lanes(const Leaf& leaf, const RayView& view, Ray& ray, std::uint64_t which) {
    Float fars = ray.far;
    Int faces = ray.primitive;
    for_each_bit(which, [&](int lane) HWY_ATTR {
      float far = lane_of(ray.far, lane);
      std::int32_t face = 0;
      const bool hit =
          leaf.intersect<query>({view, lane}, lane_of(view.axis, lane), lane_of(ray.near, lane), far, face);
      Mask own = mask_from_bits(static_cast<std::uint64_t>(hit) << lane);
      fars = select(own, query == Query::any ? out_of_use : far, fars);
      faces = select(own, Int(face), faces);
    });
    ray.far = fars;
    if (query == Query::nearest) ray.primitive = faces;
  }

  HWY_INLINE void hand_back(PacketSet packets) {
    packets.for_each([&](int i) HWY_ATTR {
      Ray& ray = rays_.packets[i];
      ray.far = local_[i].far;
      if (query == Query::any) return;
      Mask hit = not_negative(local_[i].primitive);
      ray.primitive = select(hit, Int(index_), ray.primitive);
      rays_.faces[i] = select(hit, local_[i].primitive, rays_.faces[i]);
    });
  }

  std::int32_t index_;
  const Primitive& primitive_;
  const MeshBvh& bvh_;
  Sides sides_;
  Rays& rays_;
  Packets<Ray> local_;
  Packets<RayView> views_;
  PacketSet viewed_ = PacketSet::none();  ///< Those that have reached a leaf.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
