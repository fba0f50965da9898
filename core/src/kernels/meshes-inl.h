// Finds which faces of one mesh the rays of a wave hit.
#if defined(RAYDIAL_MESHES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_MESHES_INL_H
#undef RAYDIAL_MESHES_INL_H
#else
#define RAYDIAL_MESHES_INL_H
#endif

#include "kernels/shapes-inl.h"
#include "kernels/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The vertices of one face in each lane.
class Corners {
 public:
  HWY_INLINE Corners(const FlatMesh& mesh, Int face, Mask active) {
    Int first = select(active, face, Int(0)) * 3;
    for (int i = 0; i < 3; ++i) indices_[i] = gather(mesh.faces + i, first);
  }

  [[nodiscard]] HWY_INLINE Triangle of(const float* attribute) const {
    return {gather3(attribute, indices_[0] * 3), gather3(attribute, indices_[1] * 3),
            gather3(attribute, indices_[2] * 3)};
  }
  [[nodiscard]] HWY_INLINE Pair uv(const float* uvs, int corner) const {
    return {gather(uvs, indices_[corner] << 1), gather(uvs + 1, indices_[corner] << 1)};
  }

 private:
  std::array<Int, 3> indices_;
};

/// The rays are taken into the mesh's own space, where their `primitive` is an item of its tree.
template <Query query>
class MeshIntersector {
 public:
  MeshIntersector(const FlatGeometry& geometry, std::int32_t index)
      : index_(index), primitive_(geometry.primitives[index]), mesh_(geometry.meshes[primitive_.mesh]) {}

  HWY_NOINLINE void trace(Rays& rays, PacketSet packets, bool coherent, Faces faces) {
    PacketSet in_use = PacketSet::none();
    packets.for_each([&](int i) HWY_ATTR {
      const Ray& ray = rays.packets[i];
      LocalRay own = to_local(primitive_, ray);
      local_[i] = {own.origin, own.direction, ray.near, ray.far, -1};
      in_use.add(i, any(ray.far > ray.near));
    });
    if (in_use.empty()) return;
    WaveWalker<query>(local_, in_use, coherent, faces)
        .walk_down(*mesh_.tree, [&](const Branch& leaf, PacketSet near, const LaneBits& inside)
                                    HWY_ATTR { test_leaf(leaf, near, inside); });
    viewed_.for_each([&](int i) HWY_ATTR {
      rays.packets[i].far = local_[i].far;
      if (query == Query::nearest) describe_hits(i, rays.packets[i], rays.faces[i]);
    });
  }

 private:
  /// A leaf's coordinates by axis. The first two come again, so that any turn is three in a row.
  struct Leaf {
    std::array<const float*, 5> axes;
    std::ptrdiff_t count;
    int first;

    template <class Read>
    [[nodiscard]] HWY_INLINE Triangle triangles(int axis, int from, const Read& read) const {
      const auto corner = [&](std::ptrdiff_t at) HWY_ATTR {
        return Vector(read(axes[axis] + at), read(axes[axis + 1] + at), read(axes[axis + 2] + at));
      };
      return {corner(from), corner(from + count), corner(from + 2 * count)};
    }
  };

  /// The lanes hold the rays or the triangles, whichever fills them better.
  HWY_INLINE void test_leaf(const Branch& branch, PacketSet packets, const LaneBits& inside) {
    const std::ptrdiff_t count = branch.items();
    const float* x = mesh_.tree->corners.data() + MeshTree::floats_per_face * branch.first();
    const Leaf leaf{{x, x + 3 * count, x + 6 * count, x, x + 3 * count}, count, branch.first()};
    packets.without(viewed_).for_each([&](int i) HWY_ATTR {
      views_[i] = RayView(local_[i]);
      viewed_.add(i, 1);
    });
    packets.for_each([&](int i) HWY_ATTR HWY_FLATTEN {
      if (static_cast<int>(hwy::PopCount(inside[i])) * ((count + lanes - 1) / lanes) > count) {
        return test_rays_together(leaf, i);
      }
      for (int from = 0; from < (lanes < MeshTree::leaf_size ? count : 1); from += lanes) {
        test_rays_apart(leaf, from, i, inside[i]);
      }
    });
  }

  HWY_INLINE void test_rays_together(const Leaf& leaf, int packet) {
    const RayView& view = views_[packet];
    for (int k = 0; k < leaf.count; ++k) {
      Triangle corners = leaf.triangles(0, k, [](const float* at) HWY_ATTR { return Float(*at); });
      record<query>(local_[packet], cross_turned(view, view.turned(corners)).distance, leaf.first + k);
    }
  }

  HWY_INLINE void test_rays_apart(const Leaf& leaf, int from, int packet, std::uint64_t which) {
    Ray& ray = local_[packet];
    const RayView& view = views_[packet];
    Mask present = first_lanes(static_cast<int>(leaf.count) - from);
    Float far = ray.far;
    Int item = ray.primitive;
    std::uint64_t blocked = 0;
    for_each_bit(which, [&](int lane) HWY_ATTR {
      Triangle corners =
          leaf.triangles(lane_of(view.axis, lane), from, [](const float* at) HWY_ATTR { return load(at); });
      Float distance = cross_turned({view, lane}, corners).distance;
      Mask hit = present & (distance > lane_of(ray.near, lane)) & (distance < lane_of(ray.far, lane));
      if constexpr (query == Query::any) {
        blocked |= static_cast<std::uint64_t>(any(hit)) << lane;
      } else {
        distance = select(hit, distance, infinity);
        Float nearest = hn::MinOfLanes(FloatTag(), distance.raw);
        Mask own = equal(count_from(0), any(hit) ? lane : -1);
        far = select(own, nearest, far);
        item = select(own, Int(leaf.first + from + std::countr_zero(bits_of(equal(distance, nearest)))), item);
      }
    });
    ray.far = query == Query::any ? select(mask_from_bits(blocked), out_of_use, far) : far;
    if (query == Query::nearest) ray.primitive = item;
  }

  HWY_INLINE void describe_hits(int packet, Ray& ray, FaceHit& face) const {
    Mask hit = not_negative(local_[packet].primitive);
    if (none(hit)) return;
    Int which = gather(mesh_.tree->items.data(), select(hit, local_[packet].primitive, Int(0)));
    Triangle corners = Corners(mesh_, which, hit).of(mesh_.points);
    Vector weights = cross_turned(views_[packet], views_[packet].turned(corners)).weights;
    Float inverse = 1.0F / (weights.x + weights.y + weights.z);
    ray.primitive = select(hit, Int(index_), ray.primitive);
    face = {select(hit, which, face.face), select(hit, weights.y * inverse, face.u),
            select(hit, weights.z * inverse, face.v), select(hit, triangle_normal(corners), face.normal)};
  }

  std::int32_t index_;
  const Primitive& primitive_;
  const FlatMesh& mesh_;
  Packets<Ray> local_;
  Packets<RayView> views_;
  PacketSet viewed_ = PacketSet::none();  ///< Those that have reached a leaf.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
