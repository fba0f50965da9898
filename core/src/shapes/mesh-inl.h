// A mesh's surface where some rays hit it.
#pragma once

#include "shapes/triangle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// One primitive's share of a packet's surface.
struct Interaction {
  Vector point;
  Vector geometric;  ///< The true normal, on the ray's side.
  Vector normal;     ///< For shading, on the same side.
  Mask entering;     ///< The ray came from outside.
};

HWY_INLINE Interaction facing(const Ray& ray, const Vector& point, const Vector& outward) {
  Mask entering = dot(outward, ray.direction) < 0.0F;
  Vector normal = flipped_unless(entering, outward);
  return {point, normal, normal, entering};
}

/// Where a ray enters the ball at a point of a cloud. The centre must be turned already.
HWY_INLINE Float intersect_ball(const RayView& ray, const Vector& center, float radius) {
  Interval inside;
  Float scale = 1 / radius;
  if (!inside_unit_ball((ray.origin - center) * scale, ray.direction() * scale, inside)) return 0.0F;
  return only(inside.exists, inside.enter);
}

class MeshSurface {
 public:
  /// `face` counts in the order of the BVH's leaves.
  HWY_INLINE MeshSurface(const Primitive& primitive, const Ray& ray, Int face, Mask active)
      : primitive_(primitive), mesh_(*primitive.mesh), source_(*mesh_.source) {
    Quad listed = load_quads(mesh_.faces, select(active, face, Int(0)));
    corners_ = {bits_of(listed.x), bits_of(listed.y), bits_of(listed.z)};
    face_ = bits_of(listed.w);
    const MeshVertices& vertices = *mesh_.vertices;
    for (int i = 0; i < 3; ++i) {
      Int row = vertices.has_second_row ? corners_[i] << 1 : corners_[i];
      Quad first = load_quads(vertices.rows.data(), row);
      points_[i] = {first.x, first.y, first.z};
      uvs_[i].x = first.w;
      if (!vertices.has_second_row) continue;
      Quad second = load_quads(vertices.rows.data() + 1, row);
      normals_[i] = {second.x, second.y, second.z};
      uvs_[i].y = second.w;
    }
    Ray local = to_local(primitive, ray);
    if (mesh_.point_radius) {
      weights_ = Float3{1, 0, 0};
      local_normal_ = hit_point(local) - points_[0];
      return;
    }
    RayView view(local);
    Vector weights = intersect_turned(view, view.turned(points_)).weights;
    Float inverse = 1.0F / (weights.x + weights.y + weights.z);
    weights_ = {1.0F - weights.y * inverse - weights.z * inverse, weights.y * inverse, weights.z * inverse};
    local_normal_ = triangle_normal(points_);
  }

  /// By the winding, which a mirroring transform does not turn inside out.
  [[nodiscard]] HWY_INLINE Vector outward() const { return normalize_any(normal_to_world(primitive_, local_normal_)); }

  /// For a mesh that has no normals of its own. There are three for each face.
  HWY_INLINE void use_normals(const glm::vec3* of_corners) {
    for (int i = 0; i < 3; ++i) normals_[i] = gather3(&of_corners[i].x, face_ * 9);
    has_normals_ = true;
  }

  /// Blends the corners' normals, and lifts the point to the curved surface that they describe, so that the flat faces
  /// cast no faceted shadow on it (Hanika 2021).
  HWY_INLINE void smooth(Interaction& interaction) const {
    if (!has_normals_ || mesh_.point_radius) return;
    Triangle normals;
    for (int i = 0; i < 3; ++i) normals[i] = normalize_any(normal_to_world(primitive_, normals_[i]));
    Vector blended = blend(normals);
    Mask usable = dot(blended, blended) > 1e-6F;
    Mask entering = dot(blended, interaction.geometric) > 0.0F;
    interaction.normal = select(usable, normalize(flipped_unless(entering, blended)), interaction.normal);
    interaction.entering = (usable & entering) | (~usable & interaction.entering);

    Vector local = blend(points_);
    const auto lift = [&](int i, Float weight) HWY_ATTR {
      Vector normal = flipped_unless(entering, normals[i]);
      Float below = max(dot(times_columns(mesh_.columns, points_[i] - local), normal), 0.0F);
      // Normals far from their face's are a sharp edge that was smoothed over, not a curve.
      interaction.point =
          mul_add(normal, only(dot(normal, interaction.geometric) > 0.75F, below * weight), interaction.point);
    };
    lift(0, weights_.x);
    lift(1, weights_.y);
    lift(2, weights_.z);
  }

  [[nodiscard]] bool has_colors() const { return !source_.colors.empty(); }
  [[nodiscard]] HWY_NOINLINE Vector color(VertexBlend how) const {
    const auto of = [&](int i) HWY_ATTR { return gather3(&source_.colors[0].x, corners_[i] * 3); };
    if (how == VertexBlend::linear) return blend({of(0), of(1), of(2)});
    const auto levels = [&](int i) HWY_ATTR {
      Vector light = of(i);
      return Vector{srgb_encode(light.x), srgb_encode(light.y), srgb_encode(light.z)};
    };
    return srgb_decode(blend({levels(0), levels(1), levels(2)}));
  }

  [[nodiscard]] HWY_INLINE Float alpha() const {
    if (source_.alphas.empty()) return 1.0F;
    const auto of = [&](int i) HWY_ATTR { return gather(source_.alphas.data(), corners_[i]); };
    return dot(weights_, {of(0), of(1), of(2)});
  }

  /// A mesh with no texture coordinates has those of a lone triangle on each face.
  [[nodiscard]] HWY_NOINLINE TexCoords tex_coords(int uv_set) const {
    if (uv_set == 0 || source_.second_uvs.empty()) return source_.uvs.empty() ? barycentric_coords() : coords_of(uvs_);
    const float* second = &source_.second_uvs[0].x;
    std::array<Pair, 3> uv;
    for (int i = 0; i < 3; ++i) uv[i] = {gather(second, corners_[i] << 1), gather(second + 1, corners_[i] << 1)};
    return coords_of(uv);
  }

  /// Its u and v are the weights of the second and third corner.
  [[nodiscard]] HWY_NOINLINE TexCoords barycentric_coords() const {
    return coords_of({{{0.0F, 0.0F}, {1.0F, 0.0F}, {0.0F, 1.0F}}});
  }

  [[nodiscard]] bool has_uvs() const { return !source_.uvs.empty(); }
  [[nodiscard]] bool has_tangents() const { return !source_.tangents.empty(); }

  /// Along u and along v, for the outward shading normal.
  [[nodiscard]] HWY_NOINLINE std::array<Vector, 2> tangents(const Vector& normal) const {
    Triangle along_u;
    Float hand;
    for (int i = 0; i < 3; ++i) {
      Quad own = load_quads(source_.tangents.data(), corners_[i]);
      along_u[i] = {own.x, own.y, own.z};
      hand = own.w;
    }
    Vector tangent = times_columns(mesh_.columns, blend(along_u));
    tangent = normalize_any(mul_add(normal, -dot(tangent, normal), tangent));
    return {tangent, cross(normal, tangent) * copy_sign(1.0F, mesh_.mirrored ? -hand : hand)};
  }

 private:
  [[nodiscard]] HWY_NOINLINE TexCoords coords_of(const std::array<Pair, 3>& uv) const {
    Pair step1{uv[1].x - uv[0].x, uv[1].y - uv[0].y};
    Pair step2{uv[2].x - uv[0].x, uv[2].y - uv[0].y};
    return triangle_coords(
        {uv[0].x + step1.x * weights_.y + step2.x * weights_.z, uv[0].y + step1.y * weights_.y + step2.y * weights_.z},
        times_columns(mesh_.columns, points_[1] - points_[0]), times_columns(mesh_.columns, points_[2] - points_[0]),
        step1, step2);
  }

  [[nodiscard]] HWY_INLINE Vector blend(const Triangle& values) const {
    return mul_add(values[0], weights_.x, mul_add(values[1], weights_.y, values[2] * weights_.z));
  }

  const Primitive& primitive_;
  const FlatMesh& mesh_;
  const Mesh& source_;
  bool has_normals_ = !source_.normals.empty();
  Int face_;
  std::array<Int, 3> corners_;
  Triangle points_, normals_;
  std::array<Pair, 3> uvs_;
  Vector weights_;
  Vector local_normal_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
