#include "mesh/mesh_tools.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <unordered_map>

namespace raydial::mesh {
namespace {

constexpr float gentle_cosine = 0.92F;  // A face within 23 degrees of a corner's mean normal shares it.
constexpr float crease_cosine = 0.72F;  // Otherwise, faces within 44 degrees of each other are smoothed together.
constexpr std::size_t most_neighbours = 64;

/// Calls `visit` with each list of `Mesh` that holds something for every point.
void for_each_attribute(const auto& visit) {
  visit(&Mesh::points);
  visit(&Mesh::normals);
  visit(&Mesh::uvs);
  visit(&Mesh::colors);
  visit(&Mesh::second_uvs);
  visit(&Mesh::tangents);
  visit(&Mesh::alphas);
}

/// `unit_or_zero` in single precision.
glm::vec3 quick_unit(const glm::vec3& vector) {
  const float squared = glm::dot(vector, vector);
  return std::isnormal(squared) ? vector * (1 / std::sqrt(squared)) : glm::vec3(0);
}

/// The arc cosine, to 0.02.
float rough_angle(float cosine) {
  const float size = std::min(std::abs(cosine), 1.0F);
  const float acute = std::sqrt(1 - size) * (1.5708F - 0.1566F * size);
  return cosine < 0 ? std::numbers::pi_v<float> - acute : acute;
}

bool has_usable_normals(const Mesh& mesh) {
  return std::ranges::any_of(mesh.normals, [](const glm::vec3& normal) { return normal != glm::vec3(0); });
}

struct FaceCorner {
  unsigned point;
  unsigned face;
  int place;
};

/// Gives each of the corners at one sharp point the mean normal of the faces on its own side of the crease.
void split_point(Mesh& mesh, std::span<const FaceCorner> corners, std::span<const glm::vec3> face_normals) {
  const std::size_t first_copy = mesh.points.size();
  for (const FaceCorner& corner : corners) {
    const glm::vec3& own = face_normals[corner.face];
    Vec3 sum(corners.size() > most_neighbours ? own : glm::vec3(0));
    for (const FaceCorner& other : corners.first(corners.size() > most_neighbours ? 0 : corners.size())) {
      if (glm::dot(own, face_normals[other.face]) > crease_cosine) sum += face_normals[other.face];
    }
    const glm::vec3 normal = unit_or_zero(sum);
    const bool repeats = mesh.points.size() > first_copy && mesh.normals.back() == normal;
    if (!repeats) mesh.normals[copy_point(mesh, corner.point)] = normal;
    mesh.faces[corner.face][corner.place] = static_cast<unsigned>(mesh.points.size() - 1);
  }
}

}  // namespace

glm::vec3 unit_or_zero(const Vec3& vector) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : Vec3(0);
}

glm::vec3 face_normal(const Mesh& mesh, const glm::uvec3& face) {
  return unit_or_zero(
      glm::cross(Vec3(mesh.points[face.y] - mesh.points[face.x]), Vec3(mesh.points[face.z] - mesh.points[face.x])));
}

unsigned copy_point(Mesh& mesh, unsigned index) {
  for_each_attribute([&](auto list) {
    if (!(mesh.*list).empty()) (mesh.*list).push_back((mesh.*list)[index]);
  });
  return static_cast<unsigned>(mesh.points.size() - 1);
}

Mesh part_of(const Mesh& mesh, std::span<const glm::uvec3> faces) {
  Mesh part{.faces = {faces.begin(), faces.end()}};
  std::unordered_map<unsigned, unsigned> places(faces.size());
  for (glm::uvec3& face : part.faces) {
    for (int i = 0; i < 3; ++i) {
      const auto [place, is_new] = places.try_emplace(face[i], static_cast<unsigned>(places.size()));
      for_each_attribute([&, fresh = is_new](auto list) {
        if (fresh && !(mesh.*list).empty()) (part.*list).push_back((mesh.*list)[face[i]]);
      });
      face[i] = place->second;
    }
  }
  return part;
}

void drop_unmeasured_points(Mesh& mesh) {
  const auto is_measured = [](const glm::vec3& point) { return !glm::any(glm::isnan(point)); };
  if (std::ranges::all_of(mesh.points, is_measured)) return;
  const bool is_cloud = mesh.faces.empty();
  for (unsigned i = 0; i < mesh.points.size() && is_cloud; ++i) {
    if (is_measured(mesh.points[i])) mesh.faces.emplace_back(i);
  }
  mesh = part_of(mesh, mesh.faces);
  if (is_cloud) mesh.faces = {};
}

/// As in MikkTSpace, for which normal maps are baked: each face's direction counts by its angle at the point.
void make_tangents(Mesh& mesh, int uv_set) {
  const std::vector<glm::vec2>& uvs = uv_set == 0 ? mesh.uvs : mesh.second_uvs;
  if (uvs.empty() || mesh.normals.empty()) return;
  mesh.tangents.assign(mesh.points.size(), glm::vec4(0));
  std::unordered_map<unsigned, unsigned> mirrored;
  for (glm::uvec3& face : mesh.faces) {
    const std::array<glm::vec3, 3> at{mesh.points[face.x], mesh.points[face.y], mesh.points[face.z]};
    const glm::vec2 first = uvs[face.y] - uvs[face.x];
    const glm::vec2 second = uvs[face.z] - uvs[face.x];
    const float turn = glm::sign(first.x * second.y - first.y * second.x);
    if (turn == 0) continue;
    const glm::vec3 along_u = ((at[1] - at[0]) * second.y - (at[2] - at[0]) * first.y) * turn;
    const glm::vec3 along_v = ((at[2] - at[0]) * first.x - (at[1] - at[0]) * second.x) * turn;
    const std::array edges{quick_unit(at[1] - at[0]), quick_unit(at[2] - at[1]), quick_unit(at[0] - at[2])};
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 normal = mesh.normals[face[i]];
      const float hand = glm::dot(glm::cross(normal, along_u), along_v) < 0 ? -1 : 1;
      if (mesh.tangents[face[i]].w == -hand) {
        const auto [twin, is_new] = mirrored.try_emplace(face[i]);
        if (is_new) {
          twin->second = copy_point(mesh, face[i]);
          mesh.tangents.back() = glm::vec4(0);
        }
        face[i] = twin->second;
      }
      const float angle = rough_angle(-glm::dot(edges[i], edges[(i + 2) % 3]));
      glm::vec4& sum = mesh.tangents[face[i]];
      sum = {glm::vec3(sum) + angle * quick_unit(along_u - normal * glm::dot(normal, along_u)), hand};
    }
  }
  for (glm::vec4& tangent : mesh.tangents) tangent = {quick_unit(tangent), tangent.w < 0 ? -1 : 1};
}

void ensure_normals(Mesh& mesh) {
  if (has_usable_normals(mesh)) return;
  std::vector<glm::vec3> face_normals(mesh.faces.size());
  mesh.normals.assign(mesh.points.size(), glm::vec3(0));
  for (std::size_t f = 0; f < mesh.faces.size(); ++f) {
    face_normals[f] = face_normal(mesh, mesh.faces[f]);
    for (int i = 0; i < 3; ++i) mesh.normals[mesh.faces[f][i]] += face_normals[f];
  }
  for (glm::vec3& normal : mesh.normals) normal = unit_or_zero(normal);

  const auto for_each_corner = [&](const auto& visit) {
    for (unsigned f = 0; f < mesh.faces.size(); ++f) {
      for (int i = 0; i < 3; ++i) visit(FaceCorner{mesh.faces[f][i], f, i});
    }
  };
  const auto agreement = [&](const FaceCorner& c) {
    return face_normals[c.face] == glm::vec3(0) ? 1 : glm::dot(mesh.normals[c.point], face_normals[c.face]);
  };
  std::vector<bool> sharp(mesh.points.size());
  for_each_corner([&](const FaceCorner& c) { sharp[c.point] = sharp[c.point] || agreement(c) < gentle_cosine; });
  std::vector<FaceCorner> corners;
  for_each_corner([&](const FaceCorner& c) {
    if (sharp[c.point]) corners.push_back(c);
  });
  std::ranges::stable_sort(corners, {}, &FaceCorner::point);
  for (auto first = corners.begin(); first != corners.end();) {
    const auto last = std::find_if(first, corners.end(), [&](const FaceCorner& c) { return c.point != first->point; });
    split_point(mesh, {first, last}, face_normals);
    first = last;
  }
  bool all_flat = true;
  for_each_corner([&](const FaceCorner& c) { all_flat = all_flat && agreement(c) > 0.9999F; });
  if (all_flat) mesh.normals = {};
}

void ensure_normals(Mesh& mesh, std::span<const unsigned> originals) {
  if (originals.empty() || has_usable_normals(mesh)) return ensure_normals(mesh);
  Mesh joined{.points = mesh.points, .faces = mesh.faces};
  for (glm::uvec3& face : joined.faces) face = {originals[face.x], originals[face.y], originals[face.z]};
  ensure_normals(joined);
  mesh.normals.assign(joined.normals.empty() ? 0 : mesh.points.size(), glm::vec3(0));
  for (std::size_t f = 0; f < mesh.faces.size() && !joined.normals.empty(); ++f) {
    for (int i = 0; i < 3; ++i) {
      const glm::vec3& normal = joined.normals[joined.faces[f][i]];
      unsigned& point = mesh.faces[f][i];
      if (mesh.normals[point] != glm::vec3(0) && mesh.normals[point] != normal) point = copy_point(mesh, point);
      mesh.normals[point] = normal;
    }
  }
}

std::vector<unsigned> first_points_in_place(const Mesh& mesh) {
  std::map<std::array<std::uint32_t, 3>, unsigned> firsts;
  std::vector<unsigned> originals;
  for (const glm::vec3& point : mesh.points) {
    const auto place = std::bit_cast<std::array<std::uint32_t, 3>>(point + 0.0F);  // Adding 0 turns -0 into 0.
    originals.push_back(firsts.try_emplace(place, static_cast<unsigned>(originals.size())).first->second);
  }
  return originals;
}

Vec3 float_origin(const Bounds& bounds) {
  return !bounds.empty() && glm::length(bounds.center()) > 16 * bounds.radius() ? bounds.center() : Vec3(0);
}

}  // namespace raydial::mesh
