#include "materials/own_spaces.hpp"

#include <algorithm>
#include <map>

#include "materials/materials.hpp"

namespace raydial::inline materials {
namespace {

int owner_of(const Geometry& geometry, Source source) {
  const int solid = geometry.placements[source.object].solid;
  return solid >= 0 ? solid : source.object;
}

Mat4 measured_from_origin(const Geometry& geometry, Mat4 to_world) {
  to_world[3] -= glm::dvec4(geometry.origin, 0);
  return to_world;
}

Mat4 object_matrix(const Geometry& geometry, int object) {
  return measured_from_origin(geometry, geometry.placements[object].to_world);
}

Mat4 owner_matrix(const Scene& scene, const Geometry& geometry, Source source) {
  if (source.part >= 0 && geometry.poses.contains(source.object)) {
    const Mat4& at_rest = model_of(scene, scene.objects[source.object])->parts[source.part].transform;
    if (glm::determinant(at_rest) != 0) return primitive_matrix(scene, geometry, source) * glm::inverse(at_rest);
  }
  return object_matrix(geometry, owner_of(geometry, source));
}

/// `axes` and `origin` are in the space that `matrix` takes to the world.
OwnSpace space_within(const Mat4& matrix, const Mat3& axes, const Vec3& origin = Vec3(0)) {
  const Mat3 whole = Mat3(matrix) * axes;
  return {to_float3(transform_point(matrix, origin)), columns_of(glm::transpose(glm::inverse(whole))),
          columns_of(whole)};
}

/// In its owner's space. What is cut out of a solid adds nothing to it.
Bounds own_bounds(const Scene& scene, const Geometry& geometry, std::size_t index) {
  const Source source = geometry.sources[index];
  const Primitive& primitive = geometry.flat.primitives[index];
  const Object& object = scene.objects[source.object];
  if (source.part >= 0) {
    const Model::Part& part = model_of(scene, object)->parts[source.part];
    return part.bounds.transformed(part.transform);
  }
  if (primitive.mesh != nullptr) {
    const Box box = primitive.mesh->bvh->nodes.front().box();
    return {to_vec3(box.low), to_vec3(box.high)};
  }
  if (primitive.operand != nullptr && primitive.operand->subtractions > 0) return {};
  const Mat4& owner = geometry.placements[owner_of(geometry, source)].to_world;
  return shape_bounds(object, scene.world.up, glm::inverse(owner) * geometry.placements[source.object].to_world);
}

/// The grain runs the long way, and the part is sawn at a slant from beside the trunk's middle, as a board is.
OwnSpace fitted_trunk(const Mat4& matrix, const Bounds& bounds, Up up) {
  constexpr double rings_across = 64;
  const Mat3 upright = from_y_up(up);
  const Vec3 size = glm::abs((bounds.high - bounds.low) * upright);
  std::array<int, 3> by_length{2, 0, 1};
  // Sides that are alike but for rounding keep this order.
  const auto length_of = [&](int axis) { return size[axis] * (1 + 1e-4 * ((axis + 1) % 3)); };
  std::ranges::sort(by_length, {}, length_of);
  const Mat3 board(upright[by_length[0]], upright[by_length[2]], upright[by_length[1]]);
  // A long, thin part shows its rings by its width.
  const double across = std::min(2 * bounds.radius(), std::max(4 * size[by_length[1]], 0.1 * bounds.radius()));
  const Vec3 pith = bounds.center() - board * Vec3(0.25 * size[by_length[0]] + 0.16 * across, 0, 0.07 * across);
  return space_within(matrix, board * rotation_matrix(EulerAngles{0, 2, 5}, Up::y) * (across / rings_across), pith);
}

OwnSpace fitted_space(PatternType type, const Mat4& matrix, const Bounds& bounds, Up up) {
  if (type == PatternType::wood) return fitted_trunk(matrix, bounds, up);
  const double cells_across = type == PatternType::marble ? 5 : type == PatternType::speckle ? 200 : 12;
  return space_within(matrix, from_y_up(up) * (2 * bounds.radius() / cells_across), bounds.center());
}

}  // namespace

OwnSpace own_space_of(const Scene& scene, const Geometry& geometry, std::size_t primitive) {
  return space_within(owner_matrix(scene, geometry, geometry.sources[primitive]), from_y_up(scene.world.up));
}

std::vector<FlatPattern> lay_patterns(const Scene& scene, const Geometry& geometry, const Materials& materials) {
  std::vector<FlatPattern> patterns;
  if (std::ranges::none_of(materials.all, [](const FlatMaterial& flat) { return flat.source->pattern.has_value(); })) {
    return patterns;
  }
  const auto worn_by = [&](std::size_t index) { return materials.of(static_cast<std::int32_t>(index)).source; };
  const auto group_of = [&](std::size_t index) {
    return std::pair(owner_of(geometry, geometry.sources[index]), worn_by(index));
  };
  std::map<std::pair<int, const Material*>, Bounds> groups;
  for (std::size_t index = 0; index < geometry.sources.size(); ++index) {
    const std::optional<Pattern>& pattern = worn_by(index)->pattern;
    if (pattern && pattern->size == 0) groups[group_of(index)].add(own_bounds(scene, geometry, index));
  }
  for (std::size_t index = 0; index < geometry.sources.size(); ++index) {
    const std::optional<Pattern>& pattern = worn_by(index)->pattern;
    if (!pattern) continue;
    const Source source = geometry.sources[index];
    patterns.resize(index);
    OwnSpace& space = patterns.emplace_back(FlatPattern{pattern->type, to_float3(pattern->color)}).space;
    if (pattern->size > 0) {
      const Mat3 axes = from_y_up(scene.world.up) * std::max(pattern->size, 1e-9);
      const Mat4 to_world = pattern->in_world ? Mat4(1) : geometry.placements[source.object].to_world;
      space = space_within(measured_from_origin(geometry, to_world), axes);
      continue;
    }
    Bounds bounds = groups.at(group_of(index));
    if (bounds.radius() == 0) bounds = {Vec3(-geometry.subject.radius()), Vec3(geometry.subject.radius())};
    space = fitted_space(pattern->type, owner_matrix(scene, geometry, source), bounds, scene.world.up);
  }
  return patterns;
}

float density_of(const Material& material, const Primitive& solid) {
  if (!material.attenuation_distance) return 0;
  double distance = *material.attenuation_distance;
  if (distance == 0) {
    const Float3 half = solid.mesh != nullptr      ? solid.half * solid.mesh->bvh->nodes.front().box().half()
                        : solid.operand != nullptr ? solid.operand->root().box.half()
                                                   : solid.half * Float3{1, solid.thickness, 1};
    distance = 2.0 * std::min({half.x, half.y, half.z});
  }
  return static_cast<float>(1 / std::max(distance, 1e-12));
}

}  // namespace raydial::inline materials
