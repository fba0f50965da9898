// Bends normals near a solid's edges as a fillet would, and leaves its outline as it is. Nothing is random, so it adds
// no noise.
#pragma once

#include "accel/intersect-inl.h"
#include "materials/materials.hpp"
#include "mesh/facet_normals.hpp"
#include "shapes/mesh-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class EdgeRounder {
 public:
  /// `outward` is the true normal at the points.
  HWY_INLINE EdgeRounder(const Vector& point, const Vector& outward, float radius, Mask active)
      : point_(point), outward_(outward), radius_(radius), active_(active) {}

  /// To be added to the outward normal.
  [[nodiscard]] HWY_INLINE Vector tilt() const { return most_ + least_; }

  /// Walks the mesh's BVH once for all lanes.
  HWY_NOINLINE void add_faces_near(const Primitive& primitive) {
    const FlatMesh& mesh = *primitive.mesh;
    // This bounds the faces within reach of a point to some thousands.
    radius_ =
        std::min(radius_, 50 * length(mesh.bounds.half()) / std::sqrt(static_cast<float>(mesh.bvh->faces.size())));
    const Float3x3& rows = primitive.rows;
    const Float3 margin = Float3{length(rows[0]), length(rows[1]), length(rows[2])} * radius_;
    Vector local = to_local(primitive, point_);
    Vector low = local - margin;
    Vector high = local + margin;
    std::array<int, std::size_t{Bvh::max_depth} * BvhNode::width> waiting;
    waiting[0] = 0;
    for (int count = 1; count > 0;) {
      const BvhNode& node = mesh.bvh->nodes[waiting[--count]];
      for (int child = 0; child < BvhNode::width; ++child) {
        const Box box = node.box(child);
        if (none(active_ & (largest(max(Vector(box.low) - high, low - box.high)) <= 0.0F))) continue;
        const Link link = node.links[child];
        if (!link.is_leaf() && !link.is_root()) waiting[count++] = link.first();
        for (int i = 0; i < link.items(); ++i) add_triangle(primitive, mesh.faces[link.first() + i]);
      }
    }
  }

  /// Feels for the other faces of a shape or a combined solid, with short rays just under its surface and just over.
  HWY_NOINLINE void add_faces_felt(const FlatGeometry& geometry, const Primitive& own,
                                   std::span<const std::int32_t> solid, Float clearance) {
    constexpr std::array<std::array<float, 2>, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const float reach = 1.5F * radius_;
    Float depth = max(0.03F * std::min({radius_, own.half.x, own.half.y, own.half.z}), 2.0F * clearance);
    Rays rays;
    rays.count = own.operand != nullptr ? 8 : 4;  // Only a combined solid has hollow edges.
    for (int i = 0; i < rays.count; ++i) {
      rays.packets[i] = {mul_add(outward_, i < 4 ? -depth : depth, point_),
                         in_tangent_plane(outward_, {ways[i % 4][0], ways[i % 4][1]}), 0.0F,
                         select(active_, reach, out_of_use), no_primitive};
    }
    Extent extent;
    extent.add(point_, active_);
    const Box around{extent.box().low - splat3(reach), extent.box().high + splat3(reach)};
    for (const std::int32_t& index : solid) {
      const SolidNode* operand = geometry.primitives[index].operand;
      if (operand != nullptr && !operand->box.overlaps(around)) continue;
      Intersector<Query::nearest>(geometry, rays, Coherence::scattered).trace_uncut({&index, 1});
    }
    for (int i = 0; i < rays.count; ++i) {
      const Ray& ray = rays.packets[i];
      for_each_distinct(ray.primitive, not_negative(ray.primitive), [&](std::int32_t index, Mask hit) HWY_ATTR {
        const Primitive& other = geometry.primitives[index];
        Vector normal;
        with_shape(other.tag, [&](auto shape) HWY_ATTR { normal = shape.normal(other, hit_point(ray)); });
        Float sine = sqrt(max(1.0F - squared(dot(normal, outward_)), 1e-6F));
        add_face(normal, abs(dot(hit_point(ray) - point_, normal)) / sine, hit);
      });
    }
  }

 private:
  /// The far side of a thin wall makes no edge.
  [[nodiscard]] HWY_INLINE Mask makes_edge(Float cosine) const {
    return active_ & (cosine <= mesh::facet_cosine) & (cosine > -0.95F);
  }

  /// The fillet begins radius × tan(half the angle) from the edge, where it has the normal halfway between the faces'.
  /// Only the strongest tilt each way counts, so it does not matter how many triangles a face is made of.
  HWY_INLINE void add_face(const Vector& normal, Float distance, Mask near, Float share = 1.0F) {
    Float cosine = dot(normal, outward_);
    Float inverse = 1.0F / max(1.0F + cosine, 0.05F);
    Float reach = radius_ * sqrt(clamp((1.0F - cosine) * inverse, 1e-6F, 1.0F));
    Vector lean = mul_add(outward_, -cosine, normal) * (share * inverse * (1.0F - distance / reach));
    lean = only(near & makes_edge(cosine) & (distance < reach), lean);
    most_ = max(most_, lean);
    least_ = min(least_, lean);
  }

  HWY_INLINE void add_triangle(const Primitive& primitive, const ListedFace& face) {
    const FlatMesh& mesh = *primitive.mesh;
    Float3x3 corners;
    for (int i = 0; i < 3; ++i) {
      const Float3 own = mesh.vertices->point(face.corners[i]);
      corners[i] = mesh.columns[0] * own.x + mesh.columns[1] * own.y + mesh.columns[2] * own.z;
    }
    Float3 wound = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float size = largest(abs(wound));
    if (!(size > 1e-30F)) return;
    wound = wound * (1 / size);
    wound = wound * (1 / length(wound));
    const Float3 normal = wound * (mesh.mirrored ? -1.0F : 1.0F);
    Vector point = point_ - primitive.center;
    Float height = abs(dot(point - corners[0], normal));
    Mask near = makes_edge(dot(outward_, normal)) & (height < radius_);
    if (none(near)) return;
    Mask over_face = near;
    Float nearest = infinity;
    Float bottom = infinity;
    Float top = -infinity;
    for (int i = 0; i < 3; ++i) {
      const Float3 side = corners[(i + 1) % 3] - corners[i];
      Vector offset = point - corners[i];
      bottom = min(bottom, -dot(offset, outward_));
      top = max(top, -dot(offset, outward_));
      over_face = over_face & (dot(offset, cross(wound, side)) >= 0.0F);
      Float along = clamp(dot(offset, side) * (1 / dot(side, side)), 0.0F, 1.0F);
      nearest = min(nearest, squared_length(mul_add(side, -along, offset)));
    }
    Float distance = select(over_face, height, sqrt(nearest));
    // A face that stays behind a thin wall meets this one in no edge. A curve may have sunk a little on the way there.
    constexpr float steepest_sinking = 0.25F;
    Float gap = max(bottom, -top) / (steepest_sinking * mul_add(radius_, 0.02F, distance));
    add_face(normal, distance, near, clamp(2.0F - 2.0F * gap, 0.0F, 1.0F));
  }

  Vector point_, outward_;
  float radius_;
  Mask active_;
  Vector most_{Float3{}};
  Vector least_{Float3{}};
};

/// The shading normal of some hits on one primitive, with its edges rounded.
HWY_NOINLINE Vector rounded_normal(const FlatGeometry& geometry, const Materials& materials, std::int32_t index,
                                   const Vector& point, const Interaction& at, const MeshSurface* mesh, Float clearance,
                                   Mask active) {
  const Primitive& primitive = geometry.primitives[index];
  const bool has_edges =
      mesh != nullptr ? !primitive.mesh->point_radius
                      : primitive.operand != nullptr || (primitive.traits.solid && !primitive.traits.curved_both_ways);
  if (!has_edges || none(active)) return at.normal;
  Vector outward = mesh != nullptr ? mesh->outward() : flipped_unless(at.entering, at.geometric);
  EdgeRounder rounder(point, outward, static_cast<float>(materials.of(index).source->edge_radius), active);
  if (mesh != nullptr) {
    rounder.add_faces_near(primitive);
  } else if (primitive.operand != nullptr) {
    rounder.add_faces_felt(geometry, primitive, materials.rounded_solids.at(&primitive.operand->root()), clearance);
  } else {
    rounder.add_faces_felt(geometry, primitive, {&index, 1}, clearance);
  }
  return normalize(at.normal + flipped_unless(dot(outward, at.geometric) > 0.0F, rounder.tilt()));
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
