// Grooves that stretch the highlight, as on brushed metal (KHR_materials_anisotropy).
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Anisotropy : Layer {
  struct Parameters {
    Float strength;
    Vector direction;
  } own;

  static bool used(const Material& material) { return material.anisotropy_strength > 0; }

  static HWY_INLINE Parameters read(MaterialReader& reader) {
    Vector texel = reader.has<&Material::anisotropy_map>() ? reader.map<&Material::anisotropy_map>().color
                                                           : Vector(Float3{1, 0.5F, 1});
    Float x = 2.0F * texel.x - 1.0F;
    Float y = 2.0F * texel.y - 1.0F;
    const auto angle = static_cast<float>(glm::radians(reader.material.anisotropy_rotation));
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {reader.noted("anisotropy", reader[&Material::anisotropy_strength] * texel.z),
            reader.along_surface<&Material::anisotropy_map>(x * cosine - y * sine, x * sine + y * cosine)};
  }

  HWY_INLINE void prepare(Stack& stack) const {
    Vector along = mul_add(stack.normal, -dot(own.direction, stack.normal), own.direction);
    Mask grooved = (own.strength > 0.0F) & (dot(along, along) > 1e-8F);
    stack.tangent = select(grooved, normalize(along), stack.tangent);
    stack.stretch = only(grooved, squared(own.strength));
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
