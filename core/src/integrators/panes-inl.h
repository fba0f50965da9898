// A ray leaves a pane as it came, so a shadow ray can stand for it. Both kinds of ray may then find a light through the
// pane, and they share it by MIS. The two rules here must agree on which ways are straight, or light would count twice.
#pragma once

#include "integrators/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Which face of a pane some rays have hit.
struct PaneFaces {
  HWY_INLINE PaneFaces(const GlassLayout& glass, const Wave& wave, int packet, Mask active) {
    const SurfaceDetail& detail = wave.details[packet];
    Int kind = gather(glass.panes.data(), select(active, wave.rays.packets[packet].primitive, Int(0)));
    Mask solid = active & has_bits(kind, pane::slab | pane::shade) & ~detail.nested;
    sheet = active & equal(kind, pane::sheet);
    entry = solid & detail.entering;
    exit = solid & ~detail.entering;
  }

  Mask sheet, entry, exit;
};

/// For the path's own ray. If it is `transmitted` straight, it keeps the pdf and the lights of the bounce before.
HWY_NOINLINE void carry_through_panes(const GlassLayout& glass, const Wave& wave, int packet, Mask transmitted,
                                      const Vector& direction, PathState& next) {
  using namespace path_flag;
  constexpr float least_cosine = 0.995F;
  constexpr std::int32_t lights = sees_sky | sees_environment | misses_lamps | relayed;
  if (wave.kind != RayKind::bounced || none(transmitted)) return;
  const PathState& path = wave.paths[packet];
  const Ray& ray = wave.rays.packets[packet];
  PaneFaces faces(glass, wave, packet, transmitted);
  Mask enters = faces.entry & path.is(has_pdf);
  Mask passes = (faces.sheet & path.is(has_pdf)) |
                (faces.exit & path.is(in_pane) & (dot(normalize(direction), path.heading) > least_cosine));
  Int flags = (next.flags & ~lights) | (path.flags & lights) | past_pane | select(enters, Int(in_pane), Int(has_pdf));
  next.flags = select(enters | passes, flags, next.flags);
  next.pdf = select(enters | passes, path.pdf, next.pdf);
  next.behind = path.behind + ray.far;
  next.heading = ray.direction;
}

/// For shadow rays to lights with an area, which all other glass stops.
class PaneCrossings {
 public:
  HWY_INLINE void start(int packets) {
    for (int i = 0; i < packets; ++i) {
      inside_[i] = mask_of(false);
      entry_normals_[i] = grey(0.0F);
    }
  }

  /// What the surfaces of a packet let through, of lights that are so far from the rays' origins.
  HWY_NOINLINE Vector cross(const Materials& materials, const Wave& wave, int packet, Float light_distance) {
    constexpr float least_cosine = 0.98F;  // Faces at this angle turn a ray about as far as the path's rule allows.
    const Surface& surface = wave.surfaces[packet];
    const Ray& ray = wave.rays.packets[packet];
    PaneFaces faces(materials.glass, wave, packet, surface.hit & (wave.details[packet].coverage > 0.0F));
    Mask& inside = inside_[packet];
    Mask enters = faces.entry & ~inside;
    Mask leaves = faces.exit & inside & (dot(surface.normal, entry_normals_[packet]) > least_cosine);
    Float passed = only((faces.sheet & ~inside) | enters | leaves, 1.0F);
    inside = (inside | enters) & ~faces.exit;
    entry_normals_[packet] = select(enters, surface.normal, entry_normals_[packet]);
    // A light looks nearer through a slab, as the bottom of a pool does.
    for_each_distinct(ray.primitive, leaves, [&](std::int32_t index, Mask active) HWY_ATTR {
      if (materials.glass.panes[index] != pane::slab) return;
      Float nearer = (ray.far - ray.near) * static_cast<float>(1 - 1 / materials.of(index).source->ior);
      passed = select(active, 1.0F / squared(1.0F - nearer / light_distance), passed);
    });
    return wave.bsdf(materials, packet).transparency() * passed;
  }

  /// The rays whose light lies in the glass itself, so that their true way is bent.
  [[nodiscard]] HWY_INLINE Mask ended_inside(int packet) const { return inside_[packet]; }

 private:
  Packets<Mask> inside_;
  Packets<Vector> entry_normals_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
