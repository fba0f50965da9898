#include "lessons/props.hpp"

#include <numbers>

#include "facade/teaching.hpp"

namespace raydial::ui::lessons {
namespace {

constexpr double shortest_rod = 1e-3;
constexpr double wall_half = 0.7;  // Of the house, like the next three.
constexpr double wall_height = 1;
constexpr double ridge_height = 1.7;
constexpr double eaves = 0.1;

/// Turns a shape's up axis to this direction.
Rotation pointing(const Vec3& direction) {
  const Vec3 y = unit_vector(direction);
  const Vec3 x = glm::normalize(glm::cross(y, std::abs(y.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
  return to_quaternion(Mat3(x, y, glm::cross(x, y)));
}

void add_along(Scene& scene, Shape shape, const Vec3& from, const Vec3& to, double radius, const Color& color) {
  if (glm::distance(from, to) < shortest_rod) return;
  scene.objects.push_back({.shape = shape,
                           .position = (from + to) / 2.0,
                           .rotation = pointing(to - from),
                           .color = color,
                           .radius = radius,
                           .height = glm::distance(from, to)});
}

/// Of the walls' square, counter-clockwise from above.
Vec3 house_corner(int index, double half, double height) {
  constexpr std::array<std::array<double, 2>, 4> signs{{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
  const auto [x, z] = signs.at(index % 4);
  return {x * half, height, z * half};
}

}  // namespace

Color paint_of(ImU32 color) {
  const ImVec4 levels = ImGui::ColorConvertU32ToFloat4(color);
  return image::srgb_to_linear(Color(levels.x, levels.y, levels.z));
}

Scene empty_set(double floor_height) {
  Scene scene{.world = {.sky = {0.012, 0.016, 0.028}, .ground = Color(0.05, 0.058, 0.078)}, .render = {.samples = 12}};
  scene.lights = {
      {.type = LightType::directional, .intensity = 0.5, .direction = {0.12, -1, -0.1}, .radius = 0.03},
      {.type = LightType::hemisphere, .intensity = 0.5, .ground_color = Color(0.35)},
  };
  scene.materials["floor"] = {
      .color = {0.062, 0.07, 0.09}, .specular = 0, .checker = Checker{{0.05, 0.057, 0.075}, 1}, .sides = Sides::front};
  scene.objects.push_back({.shape = Shape::plane, .position = {0, floor_height, 0}, .material = "floor"});
  return scene;
}

void add_ball(Scene& scene, const Vec3& center, double radius, const Color& color) {
  scene.objects.push_back({.position = center, .color = color, .radius = radius});
}

void add_rod(Scene& scene, const Vec3& from, const Vec3& to, double radius, const Color& color) {
  add_along(scene, Shape::cylinder, from, to, radius, color);
}

void add_arrow(Scene& scene, const Vec3& from, const Vec3& to, const Color& color, double radius) {
  const double length = glm::distance(from, to);
  if (length < shortest_rod) return;
  const Vec3 neck = glm::mix(to, from, std::min(8 * radius / length, 0.6));
  add_rod(scene, from, neck, radius, color);
  add_along(scene, Shape::cone, neck, to, 2.8 * radius, color);
}

void add_ring(Scene& scene, const Vec3& axis, double radius, const Color& color) {
  scene.objects.push_back(
      {.shape = Shape::torus, .rotation = pointing(axis), .color = color, .radius = radius, .tube_radius = 0.055});
}

void add_house(Scene& scene, const Object& place) {
  const auto add_block = [&](const Vec3& center, const Vec3& size, const Color& color) {
    scene.objects.push_back({.shape = Shape::box, .parent = "house", .position = center, .color = color, .size = size});
  };
  scene.objects.push_back({.shape = Shape::group,
                           .name = "house",
                           .position = place.position,
                           .rotation = place.rotation,
                           .scale = place.scale});
  add_block({0, wall_height / 2, 0}, {2 * wall_half, wall_height, 2 * wall_half}, {0.62, 0.56, 0.45});
  add_block({-0.25, 0.34, wall_half}, {0.36, 0.68, 0.04}, {0.04, 0.16, 0.2});
  add_block({0.33, 0.58, wall_half}, {0.3, 0.3, 0.04}, {0.3, 0.5, 0.7});
  add_block({wall_half, 0.58, 0}, {0.04, 0.3, 0.6}, {0.3, 0.5, 0.7});
  for (int i = 0; i < 4; ++i) {
    scene.objects.push_back(
        {.shape = Shape::triangle,
         .parent = "house",
         .color = Color(0.45, 0.13, 0.08) * (i % 2 == 0 ? 1 : 0.7),
         .points = {house_corner(i, wall_half + eaves, wall_height),
                    house_corner(i + 1, wall_half + eaves, wall_height), Vec3(0, ridge_height, 0)}});
  }
}

std::vector<std::array<Vec3, 2>> house_edges() {
  std::vector<std::array<Vec3, 2>> edges;
  for (int i = 0; i < 4; ++i) {
    const Vec3 foot = house_corner(i, wall_half, 0);
    const Vec3 roof = house_corner(i, wall_half + eaves, wall_height);
    edges.push_back({foot, house_corner(i + 1, wall_half, 0)});
    edges.push_back({foot, house_corner(i, wall_half, wall_height)});
    edges.push_back({roof, house_corner(i + 1, wall_half + eaves, wall_height)});
    edges.push_back({roof, Vec3(0, ridge_height, 0)});
  }
  return edges;
}

void add_aeroplane(Scene& scene, const Vec3& center, const Mat3& turn, double size, const Color& color) {
  const auto add_part = [&](const Vec3& at, const Vec3& half, const Color& paint) {
    scene.objects.push_back(
        {.position = center + turn * at * size, .rotation = to_quaternion(turn), .scale = half * size, .color = paint});
  };
  add_part({0, 0, 0}, {0.17, 0.18, 1}, Color(0.85));                  // The body,
  add_part({0, 0.12, -0.42}, {0.1, 0.12, 0.26}, {0.02, 0.06, 0.14});  // the cockpit,
  add_part({0, -0.03, -0.15}, {1, 0.035, 0.24}, color);               // the wings,
  add_part({0, 0.03, 0.82}, {0.4, 0.025, 0.13}, color);               // the tailplane
  add_part({0, 0.2, 0.82}, {0.025, 0.24, 0.14}, color);               // and the fin.
}

std::shared_ptr<const Mesh> knot_mesh(int rings) {
  constexpr int sides = 16;
  constexpr double tube = 0.45;
  constexpr double turn = 2 * std::numbers::pi;
  const auto spine = [](double t) {
    return Vec3(std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t), -std::sin(3 * t));
  };
  const auto index = [&](int ring, int side) { return ring % rings * sides + side % sides; };
  auto mesh = std::make_shared<Mesh>();
  for (int ring = 0; ring < rings; ++ring) {
    const double t = turn * ring / rings;
    const Vec3 along = glm::normalize(spine(t + 1e-4) - spine(t));
    const Vec3 out = glm::normalize(glm::cross(along, Vec3(0, 0, 1)));
    for (int side = 0; side < sides; ++side) {
      const Vec3 normal = out * std::cos(turn * side / sides) + glm::cross(along, out) * std::sin(turn * side / sides);
      mesh->points.emplace_back(spine(t) + tube * normal);
      mesh->normals.emplace_back(normal);
      mesh->faces.emplace_back(index(ring, side), index(ring, side + 1), index(ring + 1, side + 1));
      mesh->faces.emplace_back(index(ring, side), index(ring + 1, side + 1), index(ring + 1, side));
    }
  }
  return mesh;
}

}  // namespace raydial::ui::lessons
