#include "io/foreign/quadrics.hpp"

#include <algorithm>
#include <numbers>

namespace raydial::io::foreign {
namespace {

/// An outline then strays by 0.03% of the radius.
constexpr int steps_around = 128;

std::vector<double> even_cuts(int steps) {
  std::vector<double> cuts;
  for (int i = 0; i <= steps; ++i) cuts.push_back(1.0 * i / steps);
  return cuts;
}

/// From 0 to 1, in steps that grow with their distance from `focus`. It lies on a loop, so that both ends are near it.
std::vector<double> graded_cuts(int steps, double focus, double finest) {
  constexpr double growth = 0.1;
  std::vector<double> cuts{0};
  while (cuts.back() < 1) {
    const double distance = std::abs(std::remainder(cuts.back() - focus, 1));
    cuts.push_back(cuts.back() + std::min(growth * std::max(distance, finest), 1.0 / steps));
  }
  cuts.back() = 1;
  return cuts;
}

Mesh revolved_at(const std::function<OutlinePoint(double)>& outline, const std::vector<double>& us,
                 const std::vector<double>& vs, double degrees) {
  Mesh mesh;
  for (const double v : vs) {
    const auto [point, normal] = outline(v);
    for (const double u : us) {
      const double angle = glm::radians(std::fmod(u * degrees, 360));  // The seam closes exactly.
      const Vec2 outwards(std::cos(angle), std::sin(angle));
      mesh.points.emplace_back(outwards * point.x + 0.0, point.y);
      mesh.normals.emplace_back(outwards * normal.x, normal.y);
      mesh.uvs.emplace_back(u, v);
    }
  }
  const auto width = static_cast<unsigned>(us.size());
  for (unsigned first = 0; first + width < mesh.points.size(); ++first) {
    if ((first + 1) % width == 0) continue;
    const unsigned above = first + width;
    if (mesh.points[first] != mesh.points[first + 1]) mesh.faces.emplace_back(first, first + 1, above + 1);
    if (mesh.points[above] != mesh.points[above + 1]) mesh.faces.emplace_back(first, above + 1, above);
  }
  return mesh;
}

}  // namespace

Mesh revolved(const std::function<OutlinePoint(double)>& outline, int steps, double degrees) {
  return revolved_at(outline, even_cuts(steps_around), even_cuts(steps), degrees);
}

Mesh sphere_mesh(double low, double high, double degrees, const std::optional<Vec3>& eye) {
  const double first = std::asin(std::clamp(low, -1.0, 1.0));
  const double last = std::asin(std::clamp(high, -1.0, 1.0));
  const auto outline = [&](double v) {
    const double height = std::sin(glm::mix(first, last, v));
    const Vec2 point(std::sqrt(1 - height * height), height);
    return OutlinePoint{point, point};
  };
  if (!eye || first == last || degrees == 0) return revolved(outline, steps_around / 2, degrees);
  const double finest = std::max(std::abs(glm::length(*eye) - 1), 1e-4);
  const double u = glm::fract(std::atan2(eye->y, eye->x) / (2 * std::numbers::pi)) * 360 / degrees;
  const double v = (std::asin(std::clamp(glm::normalize(*eye).z, -1.0, 1.0)) - first) / (last - first);
  return revolved_at(outline, graded_cuts(steps_around, std::min(u, 1.0), finest / 2),
                     graded_cuts(steps_around / 2, std::clamp(v, 0.0, 1.0), finest), degrees);
}

std::optional<Vec3> eye_near_sphere(const Mat4& to_world, const std::optional<Vec3>& eye) {
  if (!eye) return std::nullopt;
  const Vec3 own = transform_point(glm::inverse(to_world), *eye);
  return std::abs(glm::length(own) - 1) < 0.1 ? std::optional(own) : std::nullopt;
}

Mesh tube_mesh(double degrees) {
  return revolved([](double v) { return OutlinePoint{{1, v}, {1, 0}}; }, 1, degrees);
}

Mesh ring_mesh(double inner, double degrees) {
  constexpr int rings = 8;  // Its coordinates are polar, which long triangles would bend.
  return revolved([&](double v) { return OutlinePoint{{glm::mix(1.0, inner, v), 0}, {0, 1}}; }, rings, degrees);
}

}  // namespace raydial::io::foreign
