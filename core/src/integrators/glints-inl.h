// Glass reflects a few rays in a hundred, but where it mirrors a bright light those bring most of what is seen. So the
// choice between reflecting and passing looks at the environment first.
#pragma once

#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// To be called before the BSDFs are evaluated or sampled, since it changes their pdfs.
HWY_NOINLINE void favour_glints(const Vertices& at) {
  constexpr float most_favour = 24;
  constexpr float roughness = 1.0F / EnvironmentMap::roughest;
  const Environment& environment = at.scene.lights.environments.front();
  const float bright = std::max(2 * environment.map->mean * mean(environment.color), tiny);
  for (int i = 0; i < at.packets(); ++i) {
    PbrBsdf& bsdf = at.wave.pbr[i];
    if (!bsdf.may_transmit()) continue;
    Float share = bsdf.narrow_share();
    Mask gains = (largest(bsdf.transparency()) > 0.0F) & (share > 0.0F) & (share < 0.5F) &
                 ~at.wave.path(i).is(path_flag::diffused);
    if (none(gains)) continue;
    Vector direction = mirrored(-at.wave.rays.packets[i].direction, bsdf.normal());
    Float favour =
        clamp(mean(EnvironmentLight(environment).blurred(direction, roughness)) * (1 / bright), 1.0F, most_favour);
    bsdf.favour_narrow_lobes(select(gains, min(favour, (1.0F - share) / share), 1.0F));  // Up to even odds.
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
