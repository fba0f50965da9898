// Follows photons from surface to surface, and notes where they land.
#if defined(RAYDIAL_PHOTONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_PHOTONS_INL_H
#undef RAYDIAL_PHOTONS_INL_H
#else
#define RAYDIAL_PHOTONS_INL_H
#endif

#include "kernels/flow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE void deposit(const FlatScene& scene, const Wave& wave, const PhotonBatch& batch,
                          std::vector<Photon>& landed) {
  for (int i = 0; i < wave.rays.count; ++i) {
    const Surface& surface = wave.surfaces[i];
    if (none(surface.hit)) continue;
    const Lineage& lineage = wave.lineages[i];
    Mask caustic = equal(lineage.scatter, 0.0F);
    Mask lands = surface.hit & (Coefficients(scene, wave, i)[&FlatMaterial::diffuse] > 0.0F) &
                 (~caustic | mask_of(batch.light != nullptr));
    Float journey = lineage.travelled + only(caustic, wave.rays.packets[i].far);
    Int slot = select(lands, lineage.slot, Int(0));
    Float strength = gather(batch.powers.data(), slot);
    if (const FlatLight* light = batch.light; light != nullptr && !light->directional) {
      // Photons thin out with distance by themselves, which a light with no falloff must undo.
      if (!light->falls_off) strength = strength * journey * journey;
      strength = strength * spot_cone(*light, gather3(&batch.rays.front().direction.x, slot * loose_ray_floats));
    }
    Vector power = lineage.weight * strength;
    for (int lane = 0; lane < lanes; ++lane) {
      if (lane_of(lands, lane)) {
        landed.push_back({lane_of(surface.origin, lane), lane_of(surface.normal, lane), lane_of(power, lane),
                          lane_of(wave.rays.packets[i].primitive, lane)});
      }
    }
  }
}

HWY_NOINLINE void follow_photons(Flow& flow, const FlatScene& scene, const PhotonBatch& batch,
                                 std::vector<Photon>& landed) {
  Wave& wave = flow.wave;
  flow.start_loose(batch.rays, batch.seed);
  flow.follow_waiting([&]() HWY_ATTR {
    flow.find_surfaces(scene);
    if (wave.depth > 0) deposit(scene, wave, batch, landed);
    for (int i = 0; i < wave.rays.count; ++i) {
      // A photon's journey counts only up to its first diffuse surface.
      Lineage& lineage = wave.lineages[i];
      lineage.travelled =
          lineage.travelled - only(~equal(lineage.scatter, 0.0F) & wave.surfaces[i].hit, wave.rays.packets[i].far);
    }
    const ScatterRules rules{.specular = scene.has_mirrors,
                             .diffuse = true,
                             .last = wave.depth >= scene.bounces,
                             .photons = true,
                             .takes_ambient = batch.from_sky};
    Scatterer(scene, wave, rules, flow.next).scatter();
  });
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
