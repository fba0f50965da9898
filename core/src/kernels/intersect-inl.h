// Finds what the rays of a wave hit.
#if defined(RAYDIAL_INTERSECT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_INTERSECT_INL_H
#undef RAYDIAL_INTERSECT_INL_H
#else
#define RAYDIAL_INTERSECT_INL_H
#endif

#include "kernels/cull-inl.h"
#include "kernels/meshes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Which primitives a query looks at.
enum class Among { all, opaque, see_through };

/// Where the paths that some shadow rays complete begin and end. If both are outside a closed mesh, a path leaves it as
/// often as it enters, so the faces that it would leave through need not be tried.
struct PathEnds {
  Box eye, light;

  [[nodiscard]] bool outside(const Box& box) const { return !eye.overlaps(box) && !light.overlaps(box); }
};

template <Query query>
class Intersector {
 public:
  Intersector(const FlatScene& scene, Rays& rays, bool coherent, Among among = Among::all,
              const PathEnds* ends = nullptr)
      : scene_(scene), geometry_(*scene.geometry), rays_(rays), coherent_(coherent), among_(among), ends_(ends) {}

  HWY_NOINLINE void trace(const Candidates& candidates) {
    PacketSet packets = PacketSet::none();
    for (int i = 0; i < rays_.count; ++i) packets.add(i, any(rays_.packets[i].far > rays_.packets[i].near));
    if (packets.empty()) return;
    if (candidates.complete) {
      for (int i = 0; i < candidates.count; ++i) test(candidates.primitives[i], packets);
      return;
    }
    for (const std::int32_t plane : geometry_.planes) test(plane, packets);
    WaveWalker<query>(rays_.packets, packets, coherent_)
        .walk_down(geometry_.tree, [&](const Branch& leaf, PacketSet near, const LaneBits& /*inside*/)
                                       HWY_ATTR { test(geometry_.tree.items[leaf.first()], near); });
  }

  /// For rays about which nothing is known.
  HWY_NOINLINE void trace(CullOptions options = {}) {
    Extent origins;
    Extent directions;
    Float far = 0.0F;
    for (int i = 0; i < rays_.count; ++i) {
      const Ray& ray = rays_.packets[i];
      Mask in_use = ray.far > ray.near;
      origins.add(ray.origin, in_use);
      directions.add(ray.direction, in_use);
      far = max(far, ray.far);
    }
    const Beam beam{origins.box(), directions.box(), highest(far)};
    if (!beam.start.empty()) trace(cull(geometry_, beam, options));
  }

 private:
  HWY_NOINLINE void test(std::int32_t index, PacketSet packets) {
    if (among_ != Among::all && scene_.looks[index].see_through != (among_ == Among::see_through)) return;
    switch (geometry_.primitives[index].form) {
      case Form::sphere: return test_shape<cross_sphere>(index, packets);
      case Form::ellipsoid: return test_shape<cross_ellipsoid>(index, packets);
      case Form::plane: return test_shape<cross_plane>(index, packets);
      case Form::square: return test_shape<cross_flat<Form::square>>(index, packets);
      case Form::disk: return test_shape<cross_flat<Form::disk>>(index, packets);
      case Form::cylinder: return test_shape<cross_cylinder>(index, packets);
      case Form::cone: return test_shape<cross_cone>(index, packets);
      case Form::box: return test_shape<cross_box>(index, packets);
      case Form::triangle: return test_shape<cross_triangle>(index, packets);
      case Form::mesh: return test_mesh(index, packets);
    }
  }

  template <auto cross_shape>
  HWY_INLINE void test_shape(std::int32_t index, PacketSet packets) {
    const Primitive primitive = geometry_.primitives[index];  // A copy stays in registers while the rays are written.
    Ray* const rays = rays_.packets.data();
    packets.for_each([&](int i) HWY_ATTR HWY_FLATTEN {
      Float distance;
      if (cross_shape(primitive, rays[i], distance)) record<query>(rays[i], distance, index);
    });
  }

  /// Out of line, since it needs much of the stack.
  HWY_NOINLINE void test_mesh(std::int32_t index, PacketSet packets) {
    const bool outside = ends_ != nullptr && ends_->outside(geometry_.meshes[geometry_.primitives[index].mesh].bounds);
    MeshIntersector<query>(geometry_, index).trace(rays_, packets, coherent_, outside ? Faces::entered : Faces::all);
  }

  const FlatScene& scene_;
  const FlatGeometry& geometry_;
  Rays& rays_;
  bool coherent_;
  Among among_;
  const PathEnds* ends_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
