// Bump maps: how they bend normals, and the shadows that they cast on themselves.
#pragma once

#include "materials/reader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A steep mapped normal would mirror the view into the surface, where the ray is trapped. This turns it back just so
/// far that the mirrored ray clears the `ground`, which is the true normal. It does nothing where that is 0.
HWY_INLINE Vector mirroring_above(const Vector& ground, const Vector& normal, const Vector& view) {
  Vector reflected = normal * (2.0F * dot(normal, view)) - view;
  Float lift = min(0.9F * dot(ground, view), 0.05F) - dot(ground, reflected);
  if (none(lift > 0.0F)) return normal;
  return select(lift > 0.0F, normalize_any(view + normalize_any(mul_add(ground, lift, reflected))), normal);
}

/// What the shadows of a bump map need.
struct HeightField {
  Mask casts_shadows;
  TexCoords coords;
  Vector normal;  ///< Before bumping.
  Float level;
};

/// Returns the bent normal.
HWY_NOINLINE Vector bump(const FlatMaps& maps, const MaterialReader& reader, const Vector& normal, HeightField& field) {
  auto [coords, footprint] = reader.context_of(maps.bump());
  Mask active = reader.active;
  Float level = only(active, mean_level(maps.bump(), footprint));
  const MipLevel heights(maps.bump(), level, active);
  Float du = 0.5F / heights.width;
  Float dv = 0.5F / heights.height;
  Float u_slope =
      (height_at(heights, coords.u + du, coords.v) - height_at(heights, coords.u - du, coords.v)) * heights.width;
  Float v_slope =
      (height_at(heights, coords.u, coords.v + dv) - height_at(heights, coords.u, coords.v - dv)) * heights.height;
  if (maps.bump_shadows) {
    field = {field.casts_shadows | active, select(active, coords, field.coords),
             select(active, reader.interaction.normal, field.normal), select(active, level, field.level)};
  }
  Vector slope = mul_add(coords.u_gradient, u_slope, coords.v_gradient * v_slope);
  return normalize_any(mul_add(slope, -reader[&Material::bump_height], normal));
}

/// The same where a box projection may show several sides. The shadows are those of the main one.
HWY_NOINLINE Vector bump_all_sides(const FlatMaps& maps, MaterialReader& reader, const Vector& normal,
                                   HeightField& field) {
  Vector bent = bump(maps, reader, normal, field);
  if (!reader.blends_sides(maps.bump())) return bent;
  HeightField unused{};
  bent = grey(0.0F);
  reader.for_each_side([&](Float weight)
                           HWY_ATTR { bent = mul_add(bump(maps, reader, normal, unused), weight, bent); });
  return normalize(bent);
}

/// Steps across the map towards the light, until the ray is above the highest bump.
HWY_NOINLINE Mask under_bump(const FlatMaterial& material, const HeightField& field, const Vector& to_light,
                             Mask active) {
  constexpr float most_steps = 96;
  const TexCoords& coords = field.coords;
  const MipLevel heights(material.maps->bump(), only(active, field.level), active);
  Float start = height_at(heights, coords.u, coords.v);
  Float rise = dot(field.normal, to_light);
  Float run = (1.0F - start) * static_cast<float>(material.source->bump_height) / max(rise, 1e-3F);
  Pair span{dot(coords.u_gradient, to_light) * run, dot(coords.v_gradient, to_light) * run};
  Float texels = max(abs(span.x) * heights.width, abs(span.y) * heights.height);
  Float step = 1.0F / select(texels > 1.0F, min(texels, most_steps), 1.0F);
  Mask blocked = active & (rise <= 0.0F);
  for (Float t = step; any(active = active & ~blocked & (t < 1.0F)); t = t + step) {
    Float ground = height_at(heights, mul_add(span.x, t, coords.u), mul_add(span.y, t, coords.v));
    blocked = blocked | (active & (ground > mix(start, 1.0F, t) + 1 / 255.0F));
  }
  return blocked;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
