// The shade that a model's maker has painted into its creases, for methods that do not trace it.
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct BakedOcclusion : Layer {
  struct Parameters {
    Float shade;
  } own;

  static bool used(const Material& material) { return !material.occlusion_map.empty(); }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    if (!reader.wants_occlusion) return {0.0F};
    return {reader[&Material::occlusion_strength] * (1.0F - reader.map<&Material::occlusion_map>().color.x)};
  }

  HWY_INLINE void prepare(Stack& stack) const { stack.openness = 1.0F - own.shade; }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
