#include "opening/architecture.hpp"

#include <algorithm>

namespace raydial::opening {

Architecture::Architecture(const Scene& scene) {
  constexpr std::size_t most_faces = 500'000;
  const Model& model = staged_model(scene);
  const Vec3 up = up_axis(scene.world.up);
  std::size_t faces = 0;
  for (const Model::Part& part : model.parts) {
    bounds.add(part.bounds.transformed(part.transform));
    faces += part.mesh->faces.size();
  }
  for (const Model::Part& part : model.parts) {
    const Mesh& mesh = *part.mesh;
    const double hand = glm::determinant(Mat3(part.transform)) < 0 ? -1 : 1;
    const std::size_t step = 1 + (faces > most_faces ? mesh.faces.size() * model.parts.size() / most_faces : 0);
    for (std::size_t i = 0; i < mesh.faces.size(); i += step) {
      const auto corner = [&](int which) { return transform_point(part.transform, mesh.points[mesh.faces[i][which]]); };
      add({corner(0), corner(1), corner(2)}, hand * static_cast<double>(step), up);
    }
  }
}

bool Architecture::is_built() const {
  if (level_ > 0.8 * area_) return upright_ > 0;  // The ground outside may dwarf the walls.
  return std::min(level_, upright_) > 0.08 * area_ && level_ + upright_ > 0.45 * area_;
}

Bounds Architecture::busy_part() const {
  const Vec3 mean = sum_ / count_;
  const Vec3 reach = 2.0 * glm::sqrt(glm::max(squares_ / count_ - mean * mean, 0.0));
  return Bounds{mean - reach, mean + reach}.measured_from(-bounds.center());
}

void Architecture::add(const std::array<Vec3, 3>& corners, double weight, const Vec3& up) {
  const Vec3 normal = weight * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double own = glm::length(normal);
  const double rise = std::abs(glm::dot(normal, up));
  const Vec3 offset = corners[0] - bounds.center();
  ++count_;
  sum_ += offset;
  squares_ += offset * offset;
  area_ += own;
  outward_ += glm::dot(normal, offset) > 0 ? own : -own;
  if (rise > 0.99 * own) level_ += own;
  if (!(rise < 0.1 * own)) return;
  upright_ += own;
  for (const Vec3& corner : corners) walls.add(corner);
}

}  // namespace raydial::opening
