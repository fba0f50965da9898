// What a BSDF is made from, and what it answers.
#pragma once

#include "materials/materials.hpp"
#include "materials/terms.hpp"
#include "shapes/ray-inl.h"
#include "simd/warps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct Surface {
  Vector origin;  ///< The hit point, moved clear of the surface on the ray's side.
  Vector normal;  ///< For shading, on the ray's side.
  Vector base;
  Mask hit;
  Int material;
};

/// What only some scenes need of a surface.
struct SurfaceDetail {
  Vector emission;
  Float emitter_pdf;
  Float coverage;  ///< The share of rays that the surface stops. The rest pass through holes in it.
  Mask entering;   ///< The ray came from outside.
  Mask solid;
  Mask nested;  ///< See `Boundary`.
};

/// What the books' metal and glass need. All is 0 in other lanes.
struct BookSurface {
  HWY_INLINE void clear() {
    fuzz = index_ratio = 0.0F;
    fuzz_within = angle_outside = mask_of(false);
  }

  Float fuzz;
  Float index_ratio;  ///< The index of refraction before the surface over that behind it.
  Mask fuzz_within;
  Mask angle_outside;
};

/// A surface of a solid of glass, where that lies in other glass or touches it.
struct Boundary {
  Mask nested;  ///< The lanes where it does. The rest is only for those.
  Mask hidden;  ///< The same substance is on both sides.
  Float ratio;  ///< The index of refraction before it over that behind it.
  Vector tint;  ///< Of other surfaces that lie in the same place.
  // Of what the ray came through.
  Vector attenuation_color;
  Float density;
};

/// A BSDF's value for one direction of light, as pi f cos(theta). So a white matte surface that faces a light of 1
/// shows 1, as in Phong's model.
struct BsdfValue {
  Vector diffuse;
  Vector specular;
  Float pdf;  ///< With which `sample` draws that direction, for each unit of solid angle.
};

struct BsdfSample {
  Vector direction;
  Vector weight;  ///< f cos(theta) / pdf: what the path's throughput is multiplied by.
  Float pdf;
  Mask has_pdf;                    ///< Light sampling could have found the direction too, so MIS shares it out.
  Mask transmitted;                ///< It goes on from the surface's other side.
  Mask sharp;                      ///< It shows a clear image.
  Mask wide = mask_of(false);      ///< It comes from a lobe so rough that it shows no image at all.
  Mask diffuse = mask_of(false);   ///< It comes from the diffuse lobe.
  Mask one_lobe = mask_of(false);  ///< The weight is for the diffuse lobe alone, or else for all the others.
  Float favour = 1.0F;  ///< It was drawn so many times as often as its albedo asks, for the light that it may find.
};

/// All that a surface reflects.
struct Reflection {
  Vector albedo;
  Mask is_opaque;  ///< It reflects something, and lets nothing through.
  Mask is_rough;   ///< Most of it goes all ways, so the mean of the light that arrives tells what leaves.
};

/// A lobe that sends all its light one way. It has no value or pdf to evaluate: it can only be followed.
struct DeltaLobe {
  Vector direction;
  Vector weight;
};

struct DeltaLobes {
  DeltaLobe reflected, refracted;
  Mask is_glass;
};

/// How widely a lobe gathers light, for methods that light it with blurred surroundings and no rays.
struct BlurredLobe {
  std::string_view name;
  Vector albedo;
  Vector axis;
  Float roughness;  ///< 1 is as wide as a matte surface's.
};

HWY_INLINE Float3 grey_of(Float value, int lane) { return splat3(lane_of(value, lane)); }

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
