// Keeps the reflections of a surface with mapped normals above the surface. The matte base keeps the map's own normal.
#pragma once

#include "materials/bumps-inl.h"
#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Relief : Layer {
  struct Parameters {
    Vector ground;
  } own;

  static bool used(const Material& material) {
    return !material.normal_map.empty() || !material.bump_map.empty() || !material.clearcoat_normal_map.empty() ||
           material.edge_radius > 0;
  }

  static HWY_INLINE Parameters read(MaterialReader& reader) { return {reader.interaction.geometric}; }

  HWY_INLINE void prepare(Stack& stack) const {
    stack.ground = own.ground;
    stack.normal = mirroring_above(own.ground, stack.normal, stack.view);
    stack.cosine = dot(stack.normal, stack.view);
    stack.tangent = in_tangent_plane(stack.normal, {1.0F, 0.0F});
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
