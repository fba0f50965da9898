// Finds what the rays of a wave hit.
#pragma once

#include <utility>

#include "accel/cull-inl.h"
#include "accel/fan_mesh-inl.h"
#include "accel/inner_balls-inl.h"
#include "accel/section-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Where the paths that some shadow rays complete begin and end. If both are outside a closed mesh, a path leaves it as
/// often as it enters, so the faces that it would leave through need not be tried.
struct PathEnds {
  Box eye, light;
  Subset visible;  ///< Tells which meshes the eye sees only the fronts of.

  [[nodiscard]] bool outside(const FlatMesh& mesh, std::int32_t index) const {
    // The eye sees into a mesh that is inside out, if it sees only fronts.
    const bool is_seen_into =
        mesh.bvh->face_sums.winding() == Winding::inward && visible.sides_of(index) == Sides::front;
    return !mesh.bvh->cones.empty() && !is_seen_into && !eye.overlaps(mesh.bounds) && !light.overlaps(mesh.bounds);
  }
};

template <Query query>
class Intersector {
 public:
  Intersector(const FlatGeometry& geometry, Rays& rays, Coherence coherence, Subset among = {},
              const PathEnds* ends = nullptr)
      : geometry_(geometry), rays_(rays), coherence_(coherence), among_(among), ends_(ends) {}

  HWY_INLINE void trace(const Candidates& candidates) {
    geometry_.section ? trace_sectioned(candidates) : trace_whole(candidates);
  }

  /// For rays about which nothing is known.
  HWY_NOINLINE void trace(CullOptions options = {}) {
    Extent origins;
    Extent directions;
    Float far = 0.0F;
    for (int i = 0; i < rays_.count; ++i) {
      const Ray& ray = rays_.packets[i];
      origins.add(ray.origin, in_use(ray));
      directions.add(ray.direction, in_use(ray));
      far = max(far, ray.far);
    }
    const Beam beam{origins.box(), directions.box(), highest(far)};
    if (!beam.start.empty()) trace(cull(geometry_, beam, options));
  }

  /// Against some primitives alone, of which a section cuts nothing away.
  HWY_INLINE void trace_uncut(std::span<const std::int32_t> primitives) {
    PacketSet packets = PacketSet::none();
    for (int i = 0; i < rays_.count; ++i) packets.add(i, 1);
    for (const std::int32_t index : primitives) test(index, packets, every_lane);
  }

 private:
  static constexpr LaneBits every_lane = [] {
    LaneBits bits{};
    bits.fill(all_lanes);
    return bits;
  }();

  HWY_NOINLINE void trace_whole(const Candidates& candidates) {
    PacketSet packets = PacketSet::none();
    for (int i = 0; i < rays_.count; ++i) packets.add(i, any(in_use(rays_.packets[i])));
    if (packets.empty()) return;
    if (candidates.complete) {
      for (int i = 0; i < candidates.count; ++i) test(candidates.primitives[i], packets, every_lane);
      return;
    }
    for (const std::int32_t plane : geometry_.planes) test(plane, packets, every_lane);
    if (is_fan() && trace_fan(packets)) return;
    WaveWalker<query>(rays_.packets, packets, coherence_)
        .walk_down(geometry_.bvh, [&](const Branch& leaf, PacketSet near, const LaneBits& inside)
                                      HWY_ATTR { test(geometry_.bvh.items[leaf.link().first()], near, inside); });
  }

  [[nodiscard]] bool is_fan() const { return rays_.beam.focus != Focus::none; }

  /// Returns false if the fan is too wide.
  HWY_NOINLINE bool trace_fan(PacketSet packets) {
    const FanSpace space(rays_.beam);
    if (!space.usable()) return false;
    FanWalker<query> fan(space, packets, [&](int i) HWY_ATTR { return rays_.packets[i]; });
    const auto all = [](Row /*row*/) HWY_ATTR { return mask_of(true); };
    fan.walk_down(geometry_.bvh, all, [&](Link leaf, PacketSet near) HWY_ATTR {
      test(geometry_.bvh.items[leaf.first()], near, every_lane);
      near.for_each([&](int i) HWY_ATTR {
        const Ray& ray = rays_.packets[i];
        Float& far = fan.dots[i].far;
        far = select(in_use(ray), query == Query::any ? far : space.depth_at(ray, ray.far), -infinity);
      });
    });
    return true;
  }

  HWY_NOINLINE void trace_sectioned(const Candidates& candidates) {
    ends_ = nullptr;
    const SectionedRays<query> kept(geometry_, rays_, among_);
    trace_whole(candidates);
  }

  /// Lanes that are not `wanted` may be left out.
  HWY_NOINLINE void test(std::int32_t index, PacketSet packets, const LaneBits& wanted) {
    if (!among_.has(index)) return;
    if constexpr (query == Query::nearest) {
      if (among_.decals != nullptr && among_.decals->layers[index] != 0) return test_decal(index, packets, wanted);
    }
    geometry_.primitives[index].traits.bulky ? test_bulky(index, packets, wanted) : test_shape<false>(index, packets);
  }

  /// Moves the part of each ray that counts on, and a hit in it back.
  HWY_NOINLINE void test_decal(std::int32_t index, PacketSet packets, const LaneBits& wanted) {
    const DecalLayers* decals = std::exchange(among_.decals, nullptr);
    const float share = 8 * clearance_share * static_cast<float>(decals->layers[index]);
    const auto lead = [&](const Ray& ray)
                          HWY_ATTR { return (largest(abs(ray.origin)) + 2 * decals->magnitude) * share; };
    Packets<Float> nears, fars, reaches;
    packets.for_each([&](int i) HWY_ATTR {
      Ray& ray = rays_.packets[i];
      nears[i] = ray.near;
      ray.near = ray.near + lead(ray);
      fars[i] = ray.far;
      reaches[i] = ray.far = select(ray.far > nears[i], ray.far + lead(ray), ray.far);
    });
    test(index, packets, wanted);
    packets.for_each([&](int i) HWY_ATTR {
      Ray& ray = rays_.packets[i];
      ray.near = nears[i];
      ray.far = select(equal(ray.primitive, index) & (ray.far < reaches[i]), ray.far - lead(ray), fars[i]);
    });
    among_.decals = decals;
  }

  HWY_NOINLINE void test_bulky(std::int32_t index, PacketSet packets, const LaneBits& wanted) {
    geometry_.primitives[index].mesh != nullptr ? test_mesh(index, packets, wanted) : test_shape<true>(index, packets);
  }

  template <bool bulky>
  HWY_INLINE void test_shape(std::int32_t index, PacketSet packets) {
    with_shape_if<bulky>(geometry_.primitives[index].tag, [&](auto shape) HWY_ATTR HWY_FLATTEN {
      const Primitive primitive = geometry_.primitives[index];  // A copy stays in registers while the rays are written.
      Ray* const rays = rays_.packets.data();
      PacketSet finished = finished_;
      packets.without(finished).for_each([&](int i) HWY_ATTR HWY_FLATTEN {
        Float distance;
        if (!shape.intersect(primitive, rays[i], distance)) return;
        record<query>(rays[i], distance, index);
        if (query == Query::any) finished.add(i, none(in_use(rays[i])));
      });
      finished_ = finished;
    });
  }

  /// Out of line, since it needs much of the stack.
  HWY_NOINLINE void test_mesh(std::int32_t index, PacketSet packets, const LaneBits& wanted) {
    MeshIntersector<query> mesh(geometry_, index, rays_, among_.sides_of(index));
    bool whole_packets = true;
    packets.for_each([&](int i) { whole_packets = whole_packets && wanted[i] == all_lanes; });
    if (coherence_ == Coherence::scattered || !whole_packets) return mesh.trace_apart(packets, wanted);
    const Primitive& primitive = geometry_.primitives[index];
    const bool outside = query == Query::any && ends_ != nullptr && ends_->outside(*primitive.mesh, index);
    if (outside) packets = stop_at_inner_balls(primitive, rays_, packets);
    if (packets.empty()) return;
    const Faces faces = outside ? Faces::entered : Faces::all;
    // A section finds its cut faces with the other test of a face, which must agree on one that lies in the plane.
    if constexpr (HWY_NATIVE_FMA) {
      if (is_fan() && !geometry_.section &&
          trace_fan_to_mesh<query>(primitive, index, among_.sides_of(index), faces, rays_, packets)) {
        return;
      }
    }
    mesh.trace_together(packets, faces);
  }

  const FlatGeometry& geometry_;
  Rays& rays_;
  Coherence coherence_;
  Subset among_;
  const PathEnds* ends_;
  PacketSet finished_ = PacketSet::none();  ///< Those whose shadow rays are known to be all stopped.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
