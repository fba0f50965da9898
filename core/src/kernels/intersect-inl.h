// Finds what the rays of a wave hit.
#if defined(RAYDIAL_INTERSECT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_INTERSECT_INL_H
#undef RAYDIAL_INTERSECT_INL_H
#else
#define RAYDIAL_INTERSECT_INL_H
#endif

#include "kernels/shapes-inl.h"
#include "trace/beam.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Which primitives a query looks at.
enum class Among { all, opaque, see_through };

struct PacketRange {
  int begin, end;
};

/// A `nearest` query leaves the hit in each ray. An `any` query puts the rays that hit something out of use.
template <Query query>
class Intersector {
 public:
  Intersector(const FlatScene& scene, Rays& rays, bool coherent, Among among = Among::all)
      : scene_(scene), geometry_(*scene.geometry), rays_(rays), coherent_(coherent), among_(among) {}

  /// `beam_of(range)` bounds the rays of those packets, if any is in use; `candidates` are those of them all.
  template <class BeamOf>
  HWY_INLINE void trace(const Candidates& candidates, CullOptions options, const BeamOf& beam_of) {
    if (candidates.complete || !coherent_) return trace(candidates, {0, rays_.count});
    // Each quarter of a tile has a narrower beam, which may well do.
    for (int begin = 0; begin < rays_.count; begin += max_packets / 4) {
      const PacketRange quarter{begin, std::min(begin + max_packets / 4, rays_.count)};
      const Beam beam = beam_of(quarter);
      if (!beam.start.empty()) trace(cull(geometry_, beam, options), quarter);
    }
  }

  /// For rays about which nothing is known.
  HWY_NOINLINE void trace(CullOptions options = {}) {
    const auto beam_of = [this](PacketRange range) HWY_ATTR { return measure(range); };
    const Beam beam = measure({0, rays_.count});
    if (!beam.start.empty()) trace(cull(geometry_, beam, options), options, beam_of);
  }

  [[nodiscard]] HWY_NOINLINE Beam measure(PacketRange range) const {
    Extent origins;
    Extent directions;
    Float far = 0.0F;
    for (int i = range.begin; i < range.end; ++i) {
      const Ray& ray = rays_.packets[i];
      Mask in_use = ray.far > ray.near;
      origins.add(ray.origin, in_use);
      directions.add(ray.direction, in_use);
      far = max(far, ray.far);
    }
    return {origins.box(), directions.box(), highest(far)};
  }

 private:
  /// Rays that go all ways share little, so beyond this many candidates each packet walks the tree.
  static constexpr int most_incoherent_candidates = 24;

  HWY_NOINLINE void trace(const Candidates& candidates, PacketRange range) {
    if (candidates.complete && (coherent_ || candidates.count <= most_incoherent_candidates)) {
      for (int i = 0; i < candidates.count; ++i) test(candidates.primitives[i], range);
      return;
    }
    for (const std::int32_t plane : geometry_.planes) test(plane, range);
    for (int packet = range.begin; packet < range.end; ++packet) walk_tree(packet);
  }

  HWY_INLINE void walk_tree(int packet) {
    const Ray& ray = rays_.packets[packet];
    const int leader = first_true(ray.far > ray.near);
    if (leader < 0) return;
    const Float3 heading = lane_of(ray.direction, leader);
    Vector inverse = safe_inverse(ray.direction);
    geometry_.bvh.walk(
        reversed_axes(heading), [&](const Box& box) HWY_ATTR { return any(passes_through(box, ray.origin, inverse, ray)); },
        [&](std::int32_t item) HWY_ATTR {
          test(geometry_.bvh.items[item], {packet, packet + 1});
          return query == Query::nearest || any(ray.far > ray.near);
        });
  }

  HWY_NOINLINE void test(std::int32_t index, PacketRange range) {
    if (among_ != Among::all && scene_.looks[index].see_through != (among_ == Among::see_through)) return;
    switch (geometry_.primitives[index].form) {
      case Form::sphere: return test_shape<cross_sphere>(index, range);
      case Form::ellipsoid: return test_shape<cross_ellipsoid>(index, range);
      case Form::plane: return test_shape<cross_plane>(index, range);
      case Form::square: return test_shape<cross_flat<Form::square>>(index, range);
      case Form::disk: return test_shape<cross_flat<Form::disk>>(index, range);
      case Form::cylinder: return test_shape<cross_cylinder>(index, range);
      case Form::cone: return test_shape<cross_cone>(index, range);
      case Form::box: return test_shape<cross_box>(index, range);
      case Form::triangle: return test_shape<cross_triangle>(index, range);
      case Form::mesh: return test_mesh(index, range);
    }
  }

  static HWY_INLINE void record(Ray& ray, Mask hit, Float distance, std::int32_t index) {
    ray.far = select(hit, query == Query::nearest ? distance : out_of_use, ray.far);
    if constexpr (query == Query::nearest) ray.primitive = select(hit, Int(index), ray.primitive);
  }

  template <auto cross_shape>
  HWY_INLINE void test_shape(std::int32_t index, PacketRange range) {
    const Primitive primitive = geometry_.primitives[index];  // A copy stays in registers while the rays are written.
    Ray* const packets = rays_.packets.data();
    for (int i = range.begin; i < range.end; ++i) {
      Ray& ray = packets[i];
      if (query == Query::any && none(ray.far > 0.0F)) continue;
      Float distance;
      if (cross_shape(primitive, ray, distance)) record(ray, (distance > ray.near) & (distance < ray.far), distance, index);
    }
  }

  HWY_NOINLINE void test_mesh(std::int32_t index, PacketRange range) {
    const Primitive& primitive = geometry_.primitives[index];
    const FlatMesh& mesh = geometry_.meshes[primitive.mesh];
    for (int i = range.begin; i < range.end; ++i) {
      Ray& ray = rays_.packets[i];
      LocalRay local = to_local(primitive, ray);
      Mask active = passes_through(mesh.bounds, local.origin, safe_inverse(local.direction), ray);
      if (none(active)) continue;
      alignas(64) std::array<std::int32_t, lanes> valid;
      store(select(active, Int(-1), Int(0)), valid.data());
      MeshRays<lanes> packet;
      store(local.origin.x, packet.origin_x.data());
      store(local.origin.y, packet.origin_y.data());
      store(local.origin.z, packet.origin_z.data());
      store(local.direction.x, packet.direction_x.data());
      store(local.direction.y, packet.direction_y.data());
      store(local.direction.z, packet.direction_z.data());
      store(ray.near, packet.near.data());
      store(ray.far, packet.far.data());
      store(Float(0), packet.time.data());
      store(Int(-1), packet.mask.data());
      store(Int(0), packet.flags.data());
      store(Int(-1), packet.geometry.data());
      mesh.tree->trace(query, coherent_, valid.data(), packet);

      Float distance = load(packet.far.data());
      Mask hit = active & (distance < ray.far);
      record(ray, hit, distance, index);
      if (query == Query::any || none(hit)) continue;
      FaceHit& face = rays_.faces[i];
      face.face = select(hit, load(packet.face.data()), face.face);
      face.u = select(hit, load(packet.u.data()), face.u);
      face.v = select(hit, load(packet.v.data()), face.v);
      face.normal = select(hit, {load(packet.normal_x.data()), load(packet.normal_y.data()), load(packet.normal_z.data())}, face.normal);
    }
  }

  const FlatScene& scene_;
  const FlatGeometry& geometry_;
  Rays& rays_;
  bool coherent_;
  Among among_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
