// The views that show an ingredient of the picture, and not its light.
#pragma once

#include "integrators/emission-inl.h"
#include "integrators/lighting-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Leaves the share of the lamps that reach each surface in the scratch's `pending`.
HWY_NOINLINE void count_lamps_in_sight(const Vertices& at) {
  const std::vector<Lamp>& lamps = at.scene.lights.lamps;
  for (int i = 0; i < at.packets(); ++i) at.scratch.pending[i] = grey(0.0F);
  for (int index = 0; index < std::ssize(lamps) && at.any_hit(); ++index) {
    const Visibility& visibility = shadows_of_lamp(at, index);
    for (int i = 0; i < at.packets(); ++i) {
      const Surface& surface = at.wave.surfaces[i];
      Mask faces = irradiance(lamps[index], surface.origin, surface.normal) > 0.0F;
      at.scratch.pending[i] =
          at.scratch.pending[i] + let_through(visibility, i, grey(only(faces, 1 / static_cast<float>(lamps.size()))));
    }
  }
}

HWY_NOINLINE void draw_view(const Vertices& at) {
  if (at.scene.pass == Pass::shadows) count_lamps_in_sight(at);
  const std::optional<DepthRange>& range = at.job.depth;
  for (int i = 0; i < at.packets(); ++i) {
    const Surface& surface = at.wave.surfaces[i];
    const Ray& ray = at.wave.rays.packets[i];
    Vector color = surface.base;
    switch (at.scene.pass) {
      case Pass::light:
      case Pass::albedo: break;
      case Pass::normals: color = mul_add(surface.normal, 0.5F, grey(0.5F)); break;
      case Pass::primitives: color = grey(to_float(ray.primitive + 1)); break;
      case Pass::shadows: color = at.scratch.pending[i]; break;
      case Pass::depth:
        color = grey(range ? clamp((range->far - ray.far) / (range->far - range->near), 0.0F, 1.0F) : ray.far);
    }
    store_colors(select(surface.hit, color, escaped(at, i)), at.colors, i);
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
