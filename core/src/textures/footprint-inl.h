// How much of a texture a pixel covers.
#pragma once

#include "shapes/tex_coords-inl.h"
#include "textures/flat_map.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The patch of texture coordinates that a pixel covers: an ellipse with these two diameters.
struct Footprint {
  Pair along;  ///< In the direction of view, which a glancing look stretches.
  Pair across;
};

/// The same on the surface itself.
struct PixelSpan {
  Vector along, across;
};

HWY_INLINE PixelSpan pixel_span(const Vector& direction, const Vector& normal, Float pixel_width) {
  Float cosine = dot(direction, normal);
  // Seen head-on, any direction along the surface will do.
  Vector heading = normalize(mul_add(normal, -cosine, direction) + in_tangent_plane(normal, {1e-3F, 0.0F}));
  return {heading * (pixel_width / max(abs(cosine), 1e-4F)), cross(normal, heading) * pixel_width};
}

HWY_INLINE Footprint footprint_of(const TexCoords& coords, const PixelSpan& span) {
  const auto& [along, across] = span;
  return {{dot(coords.u_gradient, along), dot(coords.v_gradient, along)},
          {dot(coords.u_gradient, across), dot(coords.v_gradient, across)}};
}

struct TextureContext {
  TexCoords coords;
  Footprint footprint;
};

HWY_INLINE TextureContext select(Mask mask, const TextureContext& yes, const TextureContext& no) {
  const auto pair = [&](const Pair& a, const Pair& b) HWY_ATTR {
    return Pair{select(mask, a.x, b.x), select(mask, a.y, b.y)};
  };
  return {select(mask, yes.coords, no.coords),
          {pair(yes.footprint.along, no.footprint.along), pair(yes.footprint.across, no.footprint.across)}};
}

/// In a map's own coordinates.
HWY_INLINE TextureContext mapped(const FlatMap& map, const TextureContext& surface) {
  const auto step = [&](Float u, Float v) HWY_ATTR {
    return Pair{mul_add(u, map.to_u[0], v * map.to_u[1]), mul_add(u, map.to_v[0], v * map.to_v[1])};
  };
  const auto gradient = [&](const std::array<float, 3>& row) HWY_ATTR {
    return mul_add(surface.coords.u_gradient, row[0], surface.coords.v_gradient * row[1]);
  };
  const auto& [along, across] = surface.footprint;
  Pair at = step(surface.coords.u, surface.coords.v);
  return {{at.x + map.to_u[2], at.y + map.to_v[2], gradient(map.to_u), gradient(map.to_v)},
          {step(along.x, along.y), step(across.x, across.y)}};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
