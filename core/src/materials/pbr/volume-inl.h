// The inside of a solid of glass, which swallows light along the way (KHR_materials_volume).
#pragma once

#include "materials/pbr/layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Volume : Layer {
  struct Parameters {
    Float solid;  ///< 1 or 0, like `inside`.
    Float inside;
    Vector swallowed;
  } own;

  static bool used(const Material& material) { return material.transmission > 0; }

  /// A mesh is a thin wall unless its material has a thickness. The way through it is measured, not read from that.
  static HWY_INLINE Parameters read(MaterialReader& reader) {
    const Material& material = reader.material;
    if (!reader.solid || (reader.is_mesh() && material.thickness <= 0)) return {0.0F, 0.0F, grey(0.0F)};
    Float inside = only(~reader.interaction.entering, 1.0F);
    Float density = inside * reader.density();
    Vector color = reader[&Material::attenuation_color];
    if (const Boundary* boundary = reader.boundary) {
      // The denser side counts as the inside.
      inside = select(boundary->nested, only(boundary->ratio > 1.0F, 1.0F), inside);
      density = select(boundary->nested, boundary->density, density);
      color = select(boundary->nested, boundary->attenuation_color, color);
    }
    Float bent_inside = reader.straight ? 0.0F : inside;
    if (!material.attenuation_distance && none(density > 0.0F)) return {1.0F, bent_inside, grey(0.0F)};
    Float lengths = reader.distance * density;
    color = max(color, grey(1e-12F));
    Vector left(pow(color.x, lengths), pow(color.y, lengths), pow(color.z, lengths));
    return {1.0F, bent_inside, grey(1.0F) - reader.noted("left after the volume", left)};
  }

  HWY_INLINE void prepare(Stack& stack) const {
    stack.solid = own.solid > 0.0F;
    stack.inside = own.inside > 0.0F;
    stack.reaching = stack.reaching * (grey(1.0F) - own.swallowed);
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
