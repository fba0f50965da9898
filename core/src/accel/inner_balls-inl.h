// Stops the shadow rays that go through a closed mesh's `InnerBalls`.
#pragma once

#include "accel/query-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Returns the packets that still have a ray in use.
HWY_INLINE PacketSet stop_at_ball(const Primitive& mesh, Float3 center, float radius, Rays& rays, PacketSet packets) {
  PacketSet left = PacketSet::none();
  packets.for_each([&](int i) HWY_ATTR HWY_FLATTEN {
    Ray& ray = rays.packets[i];
    Ray local = to_local(mesh, ray);
    Vector offset = Vector(center) - local.origin;
    Vector miss = cross(offset, local.direction);
    Float scale = dot(local.direction, local.direction);
    Float closest = dot(offset, local.direction);
    Mask through = (dot(miss, miss) < scale * (radius * radius)) & (closest > 0.0F) & (closest < scale * ray.far);
    ray.far = select(through, out_of_use, ray.far);
    left.add(i, any(in_use(ray)));
  });
  return left;
}

/// Stops the rays that pass through any inner ball. They must lie in their `beam`, and end outside the mesh.
HWY_NOINLINE PacketSet stop_at_inner_balls(const Primitive& primitive, Rays& rays, PacketSet packets) {
  const Primitive mesh = primitive;  // A copy stays in registers while the rays are written.
  const Beam beam = to_local(mesh, rays.beam);
  const Float3 heading = beam.velocity.center() * (1 / length(beam.velocity.center()));
  const float reach = 0.5F * length(beam.start.half());
  for (const InnerBalls::Row& row : mesh.mesh->bvh->inner_balls.rows) {
    for (int first = 0; first < InnerBalls::row_size && !packets.empty(); first += lanes) {
      // To pass over a ball does no harm, so only those that the beam's middle nearly hits are tried.
      Vector centers(load(&row.center[0][first]), load(&row.center[1][first]), load(&row.center[2][first]));
      Float radii = load(&row.radius[first]);
      Vector offset = centers - beam.start.center();
      Float ahead = dot(offset, heading);
      Vector miss = mul_add(heading, -ahead, offset);
      for_each_bit(bits_of((ahead > 0.0F) & (dot(miss, miss) < squared(radii + min(radii, reach)))),
                   [&](int lane) HWY_ATTR {
                     packets = stop_at_ball(mesh, lane_of(centers, lane), lane_of(radii, lane), rays, packets);
                   });
    }
  }
  return packets;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
