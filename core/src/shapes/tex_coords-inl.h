// Texture coordinates, and the ways of laying them on a surface that several shapes share.
#pragma once

#include "shapes/ray-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Texture coordinates, and how they change along the surface for each unit of length.
struct TexCoords {
  Float u, v;
  Vector u_gradient, v_gradient;
};

HWY_INLINE TexCoords select(Mask mask, const TexCoords& yes, const TexCoords& no) {
  return {select(mask, yes.u, no.u), select(mask, yes.v, no.v), select(mask, yes.u_gradient, no.u_gradient),
          select(mask, yes.v_gradient, no.v_gradient)};
}

/// A picture that covers the face from -1 to 1 once, with these axes to its right and its top.
HWY_INLINE TexCoords face_coords(const Vector& local, const Vector& right, const Vector& top) {
  return {0.5F + 0.5F * dot(local, right), 0.5F + 0.5F * dot(local, top), right * 0.5F, top * 0.5F};
}

/// Once around the axis, with the seam at the back.
HWY_INLINE TexCoords wrapped_coords(const Vector& local) {
  Float around = 1.0F / (2 * pi * max(local.x * local.x + local.z * local.z, 1e-12F));
  return {0.5F + atan2(local.x, local.z) * (0.5F / pi),
          0.5F + 0.5F * local.y,
          {local.z * around, 0.0F, -local.x * around},
          Float3{0, 0.5F, 0}};
}

HWY_INLINE TexCoords coords_from_above(const Vector& local) {
  return face_coords(local, Float3{1, 0, 0}, Float3{0, 0, -1});
}

HWY_INLINE TexCoords coords_to_world(const Primitive& primitive, const TexCoords& local, const Vector& normal) {
  const auto along_surface = [&](const Vector& local_gradient) HWY_ATTR {
    Vector gradient = normal_to_world(primitive, local_gradient);
    return mul_add(normal, -dot(gradient, normal), gradient);
  };
  return {local.u, local.v, along_surface(local.u_gradient), along_surface(local.v_gradient)};
}

/// Those of a triangle, from its edges and the steps in u and v along them.
HWY_INLINE TexCoords triangle_coords(const Pair& at, const Vector& edge1, const Vector& edge2, const Pair& step1,
                                     const Pair& step2) {
  Vector area = cross(edge1, edge2);
  Vector normal = normalize_any(area);
  Float inverse_area = 1.0F / max(dot(area, normal), tiny);
  Vector gradient1 = cross(edge2, normal) * inverse_area;
  Vector gradient2 = cross(normal, edge1) * inverse_area;
  return {at.x, at.y, mul_add(gradient1, step1.x, gradient2 * step2.x),
          mul_add(gradient1, step1.y, gradient2 * step2.y)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
