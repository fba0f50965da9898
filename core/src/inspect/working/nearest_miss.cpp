#include "accel/geometry.hpp"
#include "inspect/working/working.hpp"

namespace raydial::inspect {
namespace {

constexpr std::size_t most_listed_triangles = 1000;
constexpr std::size_t most_candidates = 32;

struct Candidate {
  Target target;
  double gap = 0;  ///< The angle between the ray and the shape, or less.
};

/// It is 0 for a ball that holds the ray's origin.
double gap_to_ball(const Ray& ray, const Vec3& center, double radius) {
  const Vec3 to_center = center - ray.origin;
  const double distance = glm::length(to_center);
  if (distance <= radius) return 0;
  const double angle = std::acos(std::clamp(glm::dot(to_center, ray.direction) / distance, -1.0, 1.0));
  return std::max(angle - std::asin(radius / distance), 0.0);
}

/// By the balls around them.
std::vector<Candidate> rough_candidates(const Geometry& geometry, const Ray& ray) {
  std::vector<Candidate> all;
  for (std::int32_t index = 0; index < std::ssize(geometry.sources); ++index) {
    const Primitive& primitive = geometry.flat.primitives[index];
    const placement::Placement& placement = geometry.placements[geometry.sources[index].object];
    const auto add = [&](int face, const Bounds& bounds) {
      all.push_back({{index, face}, gap_to_ball(ray, bounds.center(), bounds.radius())});
    };
    if (primitive.traits.endless) {
      const double sine = std::abs(glm::dot(unit_vector(to_vec3(primitive.rows[1])), ray.direction));
      all.push_back({{index}, std::asin(std::min(sine, 1.0))});
    } else if (primitive.mesh == nullptr) {
      if (!placement.bounds.empty()) add(0, placement.bounds);
    } else if (const Mesh& mesh = *primitive.mesh->source; mesh.lines.size() <= most_listed_triangles) {
      for (int face = 0; face < std::ssize(mesh.lines); ++face) {
        Bounds bounds;
        for (int i = 0; i < 3; ++i) bounds.add(transform_point(placement.to_world, mesh.points[mesh.faces[face][i]]));
        add(face, bounds);
      }
    }
  }
  const auto kept = all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), most_candidates));
  std::ranges::partial_sort(all, kept, {}, &Candidate::gap);
  all.erase(kept, all.end());
  return all;
}

/// By points that are spread over its surface.
double closer_gap(const PreparedScene& prepared, const Candidate& candidate, const Ray& ray) {
  constexpr double points = 1500;
  const Geometry& geometry = *prepared.geometry;
  const Source source = geometry.sources[candidate.target.primitive];
  const Primitive& primitive = geometry.flat.primitives[candidate.target.primitive];
  if (primitive.traits.endless) return candidate.gap;
  const Ray measured{ray.origin - geometry.origin, ray.direction};
  const bool is_mesh = primitive.mesh != nullptr;
  if (primitive.hull == Hull::ball && primitive.traits.convex) {
    return gap_to_ball(measured, to_vec3(primitive.center), primitive.radius);
  }
  const Mat4 matrix = primitive.traits.own_space ? primitive_matrix(*prepared.scene, geometry, source) : Mat4(1);
  const int faces = is_mesh ? 1 : face_count(primitive);
  const int steps = static_cast<int>(std::ceil(std::sqrt(points / faces)));
  double least = HUGE_VAL;
  for (int face = candidate.target.face; face < candidate.target.face + faces; ++face) {
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; j <= steps; ++j) {
        const Vec3 point = point_on_face(primitive, face, Vec2(i, j) / static_cast<double>(steps));
        least = std::min(least, gap_to_ball(measured, transform_point(matrix, point), 0));
      }
    }
  }
  return least;
}

}  // namespace

std::optional<Miss> find_nearest_miss(const PreparedScene& prepared, const Ray& ray, Target hit) {
  std::optional<Miss> nearest;
  double least = HUGE_VAL;
  for (const Candidate& candidate : rough_candidates(*prepared.geometry, ray)) {
    if (candidate.gap >= least) break;
    if (candidate.target == hit) continue;
    std::optional<Working> working = work_out_miss(prepared, candidate.target, ray);
    const double gap = working ? closer_gap(prepared, candidate, ray) : HUGE_VAL;
    if (!working || gap >= least) continue;
    least = gap;
    nearest = {candidate.target, std::move(*working)};
  }
  return nearest;
}

}  // namespace raydial::inspect
