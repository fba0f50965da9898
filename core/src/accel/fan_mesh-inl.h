// Finds which faces of one mesh the rays of a fan hit.
#pragma once

#include "accel/cones-inl.h"
#include "accel/fan_walk-inl.h"
#include "shapes/triangle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The faces in one leaf. Each is set up once for all the rays, as a rasteriser does.
class FanLeaf {
 public:
  /// Faces count only if the sign of their normal along the rays is `facing`, unless that is 0.
  HWY_INLINE FanLeaf(const MeshBvh& bvh, Link link, const FanSpace& space, const Box& dots, float facing)
      : first_(link.first()) {
    const float* const numbers = bvh.corners_of(link);
    const int count = link.items();
    const Float3 reach = max(dots.low * -1, dots.high);
    for (int from = 0; from < (lanes < MeshBvh::leaf_size ? count : 1); from += lanes) {
      const auto corner = [&](int i) HWY_ATTR {
        const auto row = [&](int axis) HWY_ATTR { return load(numbers + (space.axes[axis] * 3 + i) * count + from); };
        return space.project(Vector(row(0), row(1), row(2)));
      };
      Triangle corners{corner(0), corner(1), corner(2)};
      Vector first = corners[1] - corners[0];
      Vector second = corners[2] - corners[0];
      Float area = determinant(first.x, first.y, second.x, second.y);
      Boxes box{min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};

      // An edge's two faces get opposite numbers, so no ray slips between them. Each reaches a hair beyond it too, or
      // rounding could leave a hole where edges meet.
      Vector size = box.high - box.low;
      Vector hair = (size + reach) * 0x1.8p-23F;
      Float inward = copy_sign(1.0F, area);
      HWY_UNROLL(3)
      for (int i = 0; i < 3; ++i) {
        const Vector& start = corners[i];
        const Vector& end = corners[(i + 1) % 3];
        Float by_x = (start.y - end.y) * inward;
        Float by_y = (end.x - start.x) * inward;
        Float middle = mul_add(by_x, start.x + end.x, by_y * (start.y + end.y));
        put(i, from, {by_x, by_y, mul_add(middle, -0.5F, mul_add(abs(by_x), hair.x, abs(by_y) * hair.y))});
      }
      Float inverse = 1.0F / area;
      Float by_x = determinant(first.z, first.y, second.z, second.y) * inverse;
      Float by_y = determinant(first.x, first.z, second.x, second.z) * inverse;
      put(3, from, {by_x, by_y, mul_add(-by_x, corners[0].x, mul_add(-by_y, corners[0].y, corners[0].z))});

      Mask counts = (abs(area) > mul_add(size.x, hair.y, size.y * hair.x)) & (area * (facing * space.sign) >= 0.0F);
      faces_ |= bits_of(counts & overlap(box, dots)) << from;
    }
    faces_ &= (1U << count) - 1;
  }

  [[nodiscard]] bool empty() const { return faces_ == 0; }

  template <Query query>
  HWY_INLINE void intersect(ProjectedRays& dots, Int& face) const {
    ProjectedRays own = dots;
    Int found = query == Query::nearest ? face : Int(0);
    for_each_bit(faces_, [&](int k) HWY_ATTR {
      const auto at = [&](int i) HWY_ATTR {
        return mul_add(own.x, planes_[i][0][k], mul_add(own.y, planes_[i][1][k], planes_[i][2][k]));
      };
      Float depth = at(3);
      Mask hit = (min(min(at(0), at(1)), at(2)) >= 0.0F) & (depth > own.near) & (depth < own.far);
      own.far = select(hit, query == Query::any ? -infinity : depth, own.far);
      found = select(hit, Int(first_ + k), found);
    });
    dots.far = own.far;
    if (query == Query::nearest) face = found;
  }

 private:
  /// To the last bit, by Kahan's use of the fused multiply-add. A sliver's plane would otherwise be far off.
  static HWY_INLINE Float determinant(Float a, Float b, Float c, Float d) {
    Float rounded = b * c;
    return mul_add(a, d, -rounded) + mul_add(-b, c, rounded);
  }

  HWY_INLINE void put(int plane, int from, const Vector& terms) {
    store(terms.x, &planes_[plane][0][from]);
    store(terms.y, &planes_[plane][1][from]);
    store(terms.z, &planes_[plane][2][from]);
  }

  /// The three edges and then the depth, each as factors of x, y and 1, by face.
  alignas(64) std::array<std::array<std::array<float, std::max(lanes, MeshBvh::leaf_size)>, 3>, 4> planes_;
  std::uint64_t faces_ = 0;
  int first_;
};

/// Returns false, and does nothing, where the rays would be less exact than they are by themselves: if the mesh reaches
/// to where they meet, or they start far apart. The CPU must have a fused multiply-add.
template <Query query>
HWY_NOINLINE bool trace_fan_to_mesh(const Primitive& mesh, std::int32_t index, Sides sides, Faces faces, Rays& rays,
                                    PacketSet packets) {
  const MeshBvh& bvh = *mesh.mesh->bvh;
  const Beam beam = to_local(mesh, rays.beam);
  const FanSpace space(beam);
  const Box bounds = bvh.nodes[0].box();
  if (bvh.point_radius || !space.usable() || !space.projects_accurately(bounds) ||
      largest(beam.start.half()) > largest(bounds.half())) {
    return false;
  }
  const auto local = [&](int i) HWY_ATTR { return to_local(mesh, rays.packets[i]); };
  FanWalker<query> fan(space, packets, local);
  Packets<Int> found;
  if (query == Query::nearest) packets.for_each([&](int i) HWY_ATTR { found[i] = no_primitive; });

  const bool entered = query == Query::any && faces == Faces::entered;
  const DirectionBounds heading = entered ? DirectionBounds(space.directions(fan.bounds())) : DirectionBounds();
  float facing = query == Query::nearest && sides == Sides::front ? -1 : 0;
  if (entered) facing = bvh.face_sums.winding() == Winding::outward ? -1 : 1;
  PacketSet touched = PacketSet::none();
  fan.walk_down(
      bvh, [&](Row row) HWY_ATTR { return entered ? heading.may_enter(bvh, row) : mask_of(true); },
      [&](Link link, PacketSet near) HWY_ATTR HWY_FLATTEN {
        const FanLeaf leaf(bvh, link, space, fan.bounds(), facing);
        if (leaf.empty()) return;
        touched.add(near);
        // Shading will want these.
        if (query == Query::nearest) prefetch<MeshBvh::leaf_size * sizeof(ListedFace)>(&bvh.faces[link.first()]);
        near.for_each([&](int i) HWY_ATTR { leaf.intersect<query>(fan.dots[i], found[i]); });
      });
  touched.for_each([&](int i) HWY_ATTR {
    Ray& ray = rays.packets[i];
    Float before = ray.far;
    if (query == Query::any) {
      ray.far = select(in_use(ray) & equal(fan.dots[i].far, -infinity), out_of_use, before);
    } else {
      record<query>(ray, only(not_negative(found[i]), space.distance_at(local(i), fan.dots[i].far)), index);
      rays.faces[i] = select(ray.far < before, found[i], rays.faces[i]);
    }
  });
  return true;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
