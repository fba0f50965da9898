#include "shapes/surface_points.hpp"

#include <numbers>

#include "shapes/convert.hpp"

namespace raydial::inline shapes {
namespace {

constexpr double tau = 2 * std::numbers::pi;

}  // namespace

Vec3 nearest_on_plane(const Primitive& plane, const Vec3& point) {
  const Vec3 normal = glm::normalize(to_vec3(plane.rows[1]));
  return point - normal * glm::dot(point - to_vec3(plane.center), normal);
}

PrimitiveSurface::PrimitiveSurface(const Primitive& primitive, const Mat4& to_world, const LitRegion& region)
    : primitive_(&primitive), to_world_(primitive.traits.own_space ? to_world : Mat4(1)) {
  if (primitive.traits.endless) {
    const Vec3 normal = glm::normalize(to_vec3(primitive.rows[1]));
    const Vec3 along = glm::normalize(Vec3(to_world_[0]));
    to_world_ = Mat4(Mat3(along, normal, glm::cross(along, normal)) * static_cast<double>(region.radius));
    to_world_[3] = {nearest_on_plane(primitive, to_vec3(region.center)), 1};
  }
}

SurfacePoint PrimitiveSurface::at(int face, float u, float v) const {
  constexpr double step = 1e-6;
  const Vec3 local = point_on_face(*primitive_, face, {u, v});
  const Vec3 along_u = Mat3(to_world_) * (point_on_face(*primitive_, face, {u + step, v}) - local) / step;
  const Vec3 along_v = Mat3(to_world_) * (point_on_face(*primitive_, face, {u, v + step}) - local) / step;
  const Vec3 across = glm::cross(along_u, along_v);
  const double area = glm::length(across);
  const Float3 point = to_float3(transform_point(to_world_, local));
  Float3 normal = area > 0 ? to_float3(across / area) : Float3{0, 1, 0};
  if (primitive_->mesh == nullptr && primitive_->traits.solid && points_inwards(*primitive_, point, normal)) {
    normal = normal * -1;
  }
  return {point, normal, static_cast<float>(area), static_cast<float>(glm::length(along_u)),
          static_cast<float>(glm::length(along_v))};
}

float PrimitiveSurface::area(int face) const {
  if (!primitive_->traits.curved) return at(face, 0.5F, 0.5F).area;
  float sum = 0;
  for (const float u : {0.2F, 0.8F}) {
    for (const float v : {0.2F, 0.8F}) sum += at(face, u, v).area / 4;
  }
  return sum;
}

Float3 PrimitiveSurface::front(const SurfacePoint& at) const {
  if (primitive_->mesh == nullptr) return outward_normal(*primitive_, at.point);
  return glm::determinant(Mat3(to_world_)) < 0 ? at.normal * -1 : at.normal;
}

float PrimitiveSurface::clearance(Float3 point) const {
  return 0x1p-19F * (primitive_->magnitude + largest(abs(point)));
}

Float3 direction_around(Float3 axis, float cosine, float turn) {
  const glm::vec3 n(axis.x, axis.y, axis.z);
  const glm::vec3 first = glm::normalize(glm::cross(n, std::abs(n.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
  const float angle = static_cast<float>(tau) * turn;
  const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.0F));
  const glm::vec3 d = n * cosine + sine * (first * std::cos(angle) + glm::cross(n, first) * std::sin(angle));
  return {d.x, d.y, d.z};
}

Float3 cosine_direction(Float3 normal, std::array<float, 2> random) {
  return direction_around(normal, std::sqrt(1 - random[0]), random[1]);
}

}  // namespace raydial::inline shapes
