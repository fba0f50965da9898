// Texture coordinates on each form.
#if defined(RAYDIAL_CHARTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_CHARTS_INL_H
#undef RAYDIAL_CHARTS_INL_H
#else
#define RAYDIAL_CHARTS_INL_H
#endif

#include "kernels/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Chart select(Mask mask, const Chart& yes, const Chart& no) {
  return {select(mask, yes.u, no.u), select(mask, yes.v, no.v), select(mask, yes.u_gradient, no.u_gradient),
          select(mask, yes.v_gradient, no.v_gradient)};
}

/// A picture that covers the face from -1 to 1 once, with these axes to its right and its top.
HWY_INLINE Chart face_chart(const Vector& local, const Vector& right, const Vector& top) {
  return {0.5F + 0.5F * dot(local, right), 0.5F + 0.5F * dot(local, top), right * 0.5F, top * 0.5F};
}

/// Once around the axis, with the seam at the back.
HWY_INLINE Chart wrapped_chart(const Vector& local) {
  Float around = 1.0F / (2 * pi * max(local.x * local.x + local.z * local.z, 1e-12F));
  return {0.5F + atan2(local.x, local.z) * (0.5F / pi),
          0.5F + 0.5F * local.y,
          {local.z * around, 0.0F, -local.x * around},
          Float3{0, 0.5F, 0}};
}

HWY_INLINE Chart local_chart(const Primitive& primitive, const Vector& local) {
  Chart flat = face_chart(local, Float3{1, 0, 0}, Float3{0, 0, -1});
  switch (primitive.form) {
    case Form::plane: return {local.x, -local.z, Float3{1, 0, 0}, Float3{0, 0, -1}};
    case Form::sphere:
    case Form::ellipsoid: {
      Chart chart = wrapped_chart(local);
      Float level = max(sqrt(local.x * local.x + local.z * local.z), 1e-6F);
      chart.v = 0.5F + atan2(local.y, level) * (1 / pi);
      chart.v_gradient = Vector(-local.x * local.y / level, level, -local.z * local.y / level) * (1 / pi);
      return chart;
    }
    case Form::cylinder:
    case Form::cone: return select(on_cap(primitive, local), flat, wrapped_chart(local));
    case Form::box: {
      Vector n = local_normal(primitive, local);
      return face_chart(local, {n.z + abs(n.y), 0.0F, -n.x}, {0.0F, 1.0F - abs(n.y), -n.y});
    }
    default: return flat;
  }
}

/// The chart of a triangle, from its edges and the steps in u and v along them.
HWY_INLINE Chart triangle_chart(const Pair& at, const Vector& edge1, const Vector& edge2, const Pair& step1,
                                const Pair& step2) {
  Vector area = cross(edge1, edge2);
  Vector normal = normalize_any(area);
  Float inverse_area = 1.0F / max(dot(area, normal), tiny);
  Vector gradient1 = cross(edge2, normal) * inverse_area;
  Vector gradient2 = cross(normal, edge1) * inverse_area;
  return {at.x, at.y, mul_add(gradient1, step1.x, gradient2 * step2.x),
          mul_add(gradient1, step1.y, gradient2 * step2.y)};
}

/// Not for meshes. A triangle's corners are at (0, 0), (1, 0) and (0, 1).
HWY_NOINLINE Chart shape_chart(const Primitive& primitive, const Vector& point, const Vector& normal) {
  if (primitive.form == Form::triangle) {
    const Float3x3& corner = primitive.rows;
    Chart chart =
        triangle_chart({0.0F, 0.0F}, corner[1] - corner[0], corner[2] - corner[0], {1.0F, 0.0F}, {0.0F, 1.0F});
    chart.u = dot(point - corner[0], chart.u_gradient);
    chart.v = dot(point - corner[0], chart.v_gradient);
    return chart;
  }
  Chart chart = local_chart(primitive, to_local(primitive, point));
  const auto along_surface = [&](const Vector& local_gradient) HWY_ATTR {
    Vector gradient = times_columns(primitive.rows, local_gradient);
    return mul_add(normal, -dot(gradient, normal), gradient);
  };
  return {chart.u, chart.v, along_surface(chart.u_gradient), along_surface(chart.v_gradient)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
