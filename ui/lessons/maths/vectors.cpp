#include "lessons/maths/vectors.hpp"

namespace raydial::ui::lessons {
namespace {

constexpr double no_length = 1e-9;

}  // namespace

std::optional<double> angle_between(const Vec3& a, const Vec3& b) {
  if (glm::length(a) < no_length || glm::length(b) < no_length) return std::nullopt;
  return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

Vec3 part_along(const Vec3& vector, const Vec3& line) { return line * (glm::dot(vector, line) / glm::dot(line, line)); }

std::optional<Basis> look_at_basis(const Vec3& eye, const Vec3& target, const Vec3& world_up) {
  if (glm::length(glm::cross(target - eye, world_up)) < no_length) return std::nullopt;
  const Vec3 forward = glm::normalize(target - eye);
  const Vec3 right = glm::normalize(glm::cross(forward, world_up));
  return Basis{forward, right, glm::cross(right, forward)};
}

}  // namespace raydial::ui::lessons
