#include "indirect/surface_points.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "trace/convert.hpp"

namespace raydial {
namespace {

constexpr double tau = 2 * std::numbers::pi;

Vec3 ring_point(double turn, double radius, double y) {
  return {radius * std::cos(tau * turn), y, radius * std::sin(tau * turn)};
}

Vec3 cube_point(int face, double u, double v) {
  Vec3 point;
  point[face % 3] = face < 3 ? 1 : -1;
  point[(face + 1) % 3] = 2 * u - 1;
  point[(face + 2) % 3] = 2 * v - 1;
  return point;
}

Vec3 triangle_point(const Vec3& a, const Vec3& b, const Vec3& c, double u, double v) {
  return a + u * (b - a + v * (c - b));
}

Vec3 nearest_on_plane(const Primitive& plane, const Vec3& point) {
  const Vec3 normal = glm::normalize(to_vec3(plane.rows[1]));
  return point - normal * glm::dot(point - to_vec3(plane.center), normal);
}

}  // namespace

LitRegion lit_region(const PreparedScene& prepared) {
  constexpr double furthest_wall = 30;  // In radii of the subject.
  const Geometry& geometry = *prepared.geometry;
  const Bounds subject{geometry.subject.low - geometry.origin, geometry.subject.high - geometry.origin};
  Bounds bounds = subject;
  const auto add = [&](const Vec3& point) {
    if (glm::distance(point, subject.center()) < furthest_wall * subject.radius()) bounds.add(point);
  };
  for (const FlatLight& light : prepared.flat.lights) {
    if (!light.directional) add(to_vec3(light.position));
  }
  for (const std::int32_t plane : geometry.flat.planes) {
    add(nearest_on_plane(geometry.flat.primitives[plane], subject.center()));
  }
  const auto core = static_cast<float>(bounds.radius());
  return {to_float3(bounds.center()), core, 4 * core};
}

PrimitiveSurface::PrimitiveSurface(const PreparedScene& prepared, const LitRegion& region, int primitive)
    : primitive_(&prepared.geometry->flat.primitives[primitive]),
      to_world_(primitive_matrix(*prepared.scene, *prepared.geometry, prepared.geometry->sources[primitive])) {
  if (primitive_->form == Form::mesh) mesh_ = &prepared.geometry->flat.meshes[primitive_->mesh];
  if (primitive_->form == Form::triangle) to_world_ = Mat4(1);
  if (primitive_->form == Form::plane) {
    const Vec3 normal = glm::normalize(to_vec3(primitive_->rows[1]));
    const Vec3 along = glm::normalize(Vec3(to_world_[0]));
    to_world_ = Mat4(Mat3(along, normal, glm::cross(along, normal)) * static_cast<double>(region.radius));
    to_world_[3] = {nearest_on_plane(*primitive_, to_vec3(region.center)), 1};
  }
}

int PrimitiveSurface::face_count() const {
  switch (primitive_->form) {
    case Form::sphere:
    case Form::ellipsoid:
    case Form::box: return 6;
    case Form::cylinder: return primitive_->caps ? 3 : 1;
    case Form::cone: return primitive_->caps ? 2 : 1;
    case Form::mesh: return mesh_->face_count;
    default: return 1;
  }
}

bool PrimitiveSurface::is_curved() const {
  const Form form = primitive_->form;
  return form == Form::sphere || form == Form::ellipsoid || form == Form::cylinder || form == Form::cone ||
         form == Form::disk;
}

Vec3 PrimitiveSurface::local_point(int face, double u, double v) const {
  switch (primitive_->form) {
    case Form::sphere:
    case Form::ellipsoid: return glm::normalize(cube_point(face, u, v));
    case Form::box: return cube_point(face, u, v);
    case Form::disk: return ring_point(u, v, 0);
    case Form::cylinder: return face == 0 ? ring_point(u, 1, 2 * v - 1) : ring_point(u, v, face == 1 ? -1 : 1);
    case Form::cone: return ring_point(u, v, face == 0 ? 1 - 2 * v : -1);
    case Form::triangle:
      return triangle_point(to_vec3(primitive_->rows[0]), to_vec3(primitive_->rows[1]), to_vec3(primitive_->rows[2]), u,
                            v);
    case Form::mesh: {
      const auto corner = [&](std::ptrdiff_t i) {
        return Vec3(glm::make_vec3(mesh_->points + std::ptrdiff_t{3} * mesh_->faces[std::ptrdiff_t{3} * face + i]));
      };
      return triangle_point(corner(0), corner(1), corner(2), u, v);
    }
    default: return {2 * u - 1, 0, 1 - 2 * v};
  }
}

SurfacePoint PrimitiveSurface::at(int face, float u, float v) const {
  constexpr double step = 1e-6;
  const Vec3 local = local_point(face, u, v);
  const Vec3 along_u = Mat3(to_world_) * (local_point(face, u + step, v) - local) / step;
  const Vec3 along_v = Mat3(to_world_) * (local_point(face, u, v + step) - local) / step;
  Vec3 normal = glm::cross(along_u, along_v);
  const double area = glm::length(normal);
  if (mesh_ == nullptr && primitive_->solid() && glm::dot(normal, Mat3(to_world_) * local) < 0) normal = -normal;
  return {to_float3(transform_point(to_world_, local)), area > 0 ? to_float3(normal / area) : Float3{0, 1, 0},
          static_cast<float>(area), static_cast<float>(glm::length(along_u)), static_cast<float>(glm::length(along_v))};
}

float PrimitiveSurface::area(int face) const {
  if (!is_curved()) return at(face, 0.5F, 0.5F).area;
  float sum = 0;
  for (const float u : {0.2F, 0.8F}) {
    for (const float v : {0.2F, 0.8F}) sum += at(face, u, v).area / 4;
  }
  return sum;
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

}  // namespace raydial
