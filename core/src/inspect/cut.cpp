#include "inspect/cut.hpp"

#include "animation/clips.hpp"
#include "placement/layout.hpp"
#include "scene/parts.hpp"

namespace raydial::inspect {
namespace {

/// The corners and faces of a shape that has some, at half-size 1.
Mesh cornered_shape(const Object& object) {
  Mesh mesh;
  if (object.shape == Shape::triangle) {
    mesh = {{object.points.begin(), object.points.end()}, {{0, 1, 2}}};
  } else if (object.shape == Shape::square) {
    mesh = {{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, {{0, 1, 2}, {0, 2, 3}}};
  } else if (object.shape == Shape::box) {
    for (int i = 0; i < 8; ++i) mesh.points.emplace_back(Bounds{Vec3(-1), Vec3(1)}.corner(i));
    for (const auto& [own, a, b] : {std::array{1U, 2U, 4U}, {2U, 4U, 1U}, {4U, 1U, 2U}}) {
      for (const unsigned first : {0U, own}) {
        mesh.faces.emplace_back(first, first + a, first + a + b);
        mesh.faces.emplace_back(first, first + a + b, first + b);
      }
    }
  }
  return mesh;
}

bool straddles(const Bounds& bounds, const Section& section) {
  return !bounds.empty() && std::abs(height_above(section, bounds.center())) <=
                                glm::dot(bounds.high - bounds.center(), glm::abs(section.normal));
}

}  // namespace

PlacedMesh placed_mesh(const Scene& scene, const Object& object, int part, const Mat4& to_world) {
  if (const auto pose = animation::pose_of(scene, object)) {
    return {pose->parts.at(part).mesh, to_world * pose->parts.at(part).transform};
  }
  if (const Model* model = model_of(scene, object)) {
    return {model->parts.at(part).mesh, to_world * model->parts.at(part).transform};
  }
  if (object.shape == Shape::mesh) return {object.mesh, to_world};
  return {std::make_shared<Mesh>(cornered_shape(object)), to_world * Mat4(shape_matrix(object, scene.world.up))};
}

std::vector<Segment> cut_outline(const PlacedMesh& placed, const Section& section) {
  const Mesh& mesh = *placed.mesh;
  std::vector<double> heights(mesh.points.size());
  std::ranges::transform(mesh.points, heights.begin(), [&](const glm::vec3& point) {
    return height_above(section, transform_point(placed.to_world, point));
  });
  std::vector<Segment> segments;
  for (const glm::uvec3& face : mesh.faces) {
    Segment ends{};
    std::size_t crossings = 0;
    for (int corner = 0; corner < 3; ++corner) {
      const unsigned a = face[corner];
      const unsigned b = face[(corner + 1) % 3];
      if ((heights[a] > 0) == (heights[b] > 0)) continue;
      const double share = heights[a] / (heights[a] - heights[b]);
      ends.at(crossings++) =
          transform_point(placed.to_world, glm::mix(Vec3(mesh.points[a]), Vec3(mesh.points[b]), share));
    }
    if (crossings == 2 && ends[0] != ends[1]) segments.push_back(ends);
  }
  return segments;
}

}  // namespace raydial::inspect

namespace raydial {

double height_above(const Section& section, const Vec3& point) {
  return glm::dot(point - section.point, section.normal);
}

std::vector<Segment> cut_outline(const Scene& scene) {
  constexpr std::size_t most_segments = 1'000'000;  // Instances could ask for any amount of memory.
  std::vector<Segment> all;
  if (!scene.world.section) return all;
  const Section& section = *scene.world.section;
  const std::vector<placement::Placement> placements = placement::place_objects(scene);
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Object& object = scene.objects[i];
    const Mat4& to_world = placements[i].to_world;
    // An operand's own faces are not those of its solid.
    if (!placements[i].visible || placements[i].solid >= 0 || !inspect::straddles(placements[i].bounds, section)) {
      continue;
    }
    const Model* model = model_of(scene, object);
    const std::span<const animation::Travel> travels = animation::travels_of(scene, object);
    const auto pose = animation::pose_of(scene, object);  // Held, so that each part finds it made.
    for (int part = 0; part < (model != nullptr ? std::ssize(model->parts) : 1) && all.size() < most_segments; ++part) {
      if (model != nullptr && (is_hidden(object, model->parts[part]) ||
                               !inspect::straddles(animation::part_bounds(*model, travels, part, to_world), section))) {
        continue;
      }
      const auto own = inspect::cut_outline(inspect::placed_mesh(scene, object, part, to_world), section);
      all.insert(all.end(), own.begin(), own.end());
    }
  }
  return all;
}

}  // namespace raydial
