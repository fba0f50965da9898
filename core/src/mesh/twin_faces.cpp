#include "mesh/twin_faces.hpp"

#include <algorithm>
#include <string_view>

#include "mesh/mesh_tools.hpp"

namespace raydial::mesh {

void TwinFaces::add(std::span<const Vec3> corners, std::size_t material) {
  constexpr Vec3 forward(0.5381, 0.7321, 0.4177);  // Any direction that models do not line up with.
  std::size_t hash = 0;
  Vec3 normal(0);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 corner = corners[i] + 0.0;  // Adding 0 turns -0 into 0.
    hash += std::hash<std::string_view>()({reinterpret_cast<const char*>(&corner), sizeof corner});
    if (i > 1) normal += glm::cross(corners[i - 1] - corners[0], corner - corners[0]);
  }
  faces_.push_back({hash, faces_.size(), material, glm::dot(normal, forward) > 0});
}

std::vector<Twin> TwinFaces::find() {
  std::vector<Twin> twins(faces_.size());
  std::ranges::sort(faces_, {}, [](const Face& face) { return std::pair(face.hash, face.number); });
  for (auto first = faces_.begin(); first != faces_.end();) {
    const auto end = std::find_if(first, faces_.end(), [&](const Face& face) { return face.hash != first->hash; });
    const auto is_opposite = [&](const Face& face) { return face.faces_forward != first->faces_forward; };
    if (std::any_of(first, end, [&](const Face& f) { return is_opposite(f) && f.material != first->material; })) {
      std::for_each(first, end, [&](const Face& f) { twins[f.number] = is_opposite(f) ? Twin::second : Twin::first; });
    }
    first = end;
  }
  return twins;
}

/// The faces at one place move it together, so that no crack opens between them.
void lift_second_twins(Mesh& mesh, std::span<const Twin> twins, double radius) {
  if (std::ranges::find(twins, Twin::second) == twins.end()) return;
  const auto hair = static_cast<float>(1e-4 * radius);
  const std::vector<unsigned> places = first_points_in_place(mesh);
  std::vector<glm::vec3> sums(places.size(), glm::vec3(0));
  const auto for_each_corner = [&](const auto& visit) {
    for (std::size_t f = 0; f < mesh.faces.size(); ++f) {
      if (twins[f] != Twin::second) continue;
      const glm::vec3 normal = face_normal(mesh, mesh.faces[f]);
      for (int i = 0; i < 3; ++i) visit(mesh.faces[f][i], normal, sums[places[mesh.faces[f][i]]]);
    }
  };
  for_each_corner([](unsigned /*point*/, const glm::vec3& normal, glm::vec3& sum) { sum += normal; });
  for_each_corner([&](unsigned& point, const glm::vec3& normal, const glm::vec3& sum) {
    const glm::vec3 together = unit_or_zero(sum);
    point = copy_point(mesh, point);
    mesh.points[point] += hair * (glm::dot(together, normal) > 0.1F ? together : normal);
  });
}

}  // namespace raydial::mesh
