#include "scene/mesh_tools.hpp"

#include <algorithm>

namespace raydial {
namespace {

constexpr float gentle_cosine = 0.92F;  // A face within 23 degrees of a corner's mean normal shares it.
constexpr float crease_cosine = 0.72F;  // Otherwise, faces within 44 degrees of each other are smoothed together.
constexpr std::size_t most_ear_corners = 2000;  // Clipping ears takes time cubic in the corners at worst.
constexpr std::size_t most_neighbours = 64;

double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The corners in the polygon's own plane, running counter-clockwise.
std::vector<Vec2> flattened(const Mesh& mesh, std::span<const unsigned> corners) {
  const auto at = [&](std::size_t i) { return Vec3(mesh.points[corners[i]]) - Vec3(mesh.points[corners[0]]); };
  Vec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) normal += glm::cross(at(i - 1), at(i));
  const Vec3 size = glm::abs(normal);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  std::vector<Vec2> flat(corners.size());
  for (std::size_t i = 0; i < flat.size(); ++i) {
    flat[i] = {at(i)[(axis + 1) % 3], at(i)[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1)};
  }
  return flat;
}

bool is_ear(const std::vector<Vec2>& ring, std::size_t i) {
  const Vec2& a = ring[(i + ring.size() - 1) % ring.size()];
  const Vec2& b = ring[i];
  const Vec2& c = ring[(i + 1) % ring.size()];
  return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](const Vec2& p) {
           return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
         });
}

glm::vec3 unit_or_zero(const Vec3& v) { return glm::dot(v, v) > 0 ? glm::normalize(v) : v; }

glm::vec3 face_normal(const Mesh& mesh, const glm::uvec3& face) {
  return unit_or_zero(
      glm::cross(Vec3(mesh.points[face.y] - mesh.points[face.x]), Vec3(mesh.points[face.z] - mesh.points[face.x])));
}

struct Corner {
  unsigned point;
  unsigned face;
  int place;
};

/// Gives each of the corners at one sharp point the mean normal of the faces on its own side of the crease.
void split_point(Mesh& mesh, std::span<const Corner> corners, std::span<const glm::vec3> face_normals) {
  const std::size_t first_copy = mesh.points.size();
  for (const Corner& corner : corners) {
    const glm::vec3& own = face_normals[corner.face];
    Vec3 sum(corners.size() > most_neighbours ? own : glm::vec3(0));
    for (const Corner& other : corners.first(corners.size() > most_neighbours ? 0 : corners.size())) {
      if (glm::dot(own, face_normals[other.face]) > crease_cosine) sum += face_normals[other.face];
    }
    const glm::vec3 normal = unit_or_zero(sum);
    const bool repeats = mesh.points.size() > first_copy && mesh.normals.back() == normal;
    if (!repeats) mesh.normals[copy_point(mesh, corner.point)] = normal;
    mesh.faces[corner.face][corner.place] = static_cast<unsigned>(mesh.points.size() - 1);
  }
}

}  // namespace

unsigned copy_point(Mesh& mesh, unsigned index) {
  const auto copy = [index](auto& attribute) {
    if (!attribute.empty()) attribute.push_back(attribute[index]);
  };
  copy(mesh.points);
  copy(mesh.normals);
  copy(mesh.uvs);
  copy(mesh.colors);
  return static_cast<unsigned>(mesh.points.size() - 1);
}

void add_polygon(Mesh& mesh, std::span<const unsigned> corners) {
  std::vector<unsigned> left;
  if (corners.size() > 3 && corners.size() <= most_ear_corners) {
    left.assign(corners.begin(), corners.end());
    std::vector<Vec2> ring = flattened(mesh, corners);
    for (std::size_t i = 1, misses = 0; left.size() > 3 && misses < left.size(); i %= left.size()) {
      if (!is_ear(ring, i)) {
        ++i;
        ++misses;
        continue;
      }
      mesh.faces.emplace_back(left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]);
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      misses = 0;
    }
    corners = left;
  }
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.faces.emplace_back(corners[0], corners[i - 1], corners[i]);
}

void ensure_normals(Mesh& mesh) {
  if (std::ranges::any_of(mesh.normals, [](const glm::vec3& normal) { return normal != glm::vec3(0); })) return;
  std::vector<glm::vec3> face_normals(mesh.faces.size());
  mesh.normals.assign(mesh.points.size(), glm::vec3(0));
  for (std::size_t f = 0; f < mesh.faces.size(); ++f) {
    face_normals[f] = face_normal(mesh, mesh.faces[f]);
    for (int i = 0; i < 3; ++i) mesh.normals[mesh.faces[f][i]] += face_normals[f];
  }
  for (glm::vec3& normal : mesh.normals) normal = unit_or_zero(normal);

  const auto for_each_corner = [&](const auto& visit) {
    for (unsigned f = 0; f < mesh.faces.size(); ++f) {
      for (int i = 0; i < 3; ++i) visit(Corner{mesh.faces[f][i], f, i});
    }
  };
  const auto agreement = [&](const Corner& c) {
    return face_normals[c.face] == glm::vec3(0) ? 1 : glm::dot(mesh.normals[c.point], face_normals[c.face]);
  };
  std::vector<bool> sharp(mesh.points.size());
  for_each_corner([&](const Corner& c) { sharp[c.point] = sharp[c.point] || agreement(c) < gentle_cosine; });
  std::vector<Corner> corners;
  for_each_corner([&](const Corner& c) {
    if (sharp[c.point]) corners.push_back(c);
  });
  std::ranges::stable_sort(corners, {}, &Corner::point);
  for (auto first = corners.begin(); first != corners.end();) {
    const auto last = std::find_if(first, corners.end(), [&](const Corner& c) { return c.point != first->point; });
    split_point(mesh, {first, last}, face_normals);
    first = last;
  }
  bool all_flat = true;
  for_each_corner([&](const Corner& c) { all_flat = all_flat && agreement(c) > 0.9999F; });
  if (all_flat) mesh.normals = {};
}

Vec3 float_origin(const Bounds& bounds) {
  return !bounds.empty() && glm::length(bounds.center()) > 16 * bounds.radius() ? bounds.center() : Vec3(0);
}

}  // namespace raydial
