// The plain face of the shapes.
#include "shapes/primitive.hpp"

#include "shapes/dimensions.hpp"
#include "shapes/shapes-inl.h"

namespace raydial::inline shapes {

namespace scalar = HWY_NAMESPACE;

namespace {

/// Calls `visit` with a shape that draws the object, if there is one.
void with_shape_of(const Object& object, const auto& visit) {
  scalar::Shapes::search([&](auto kind, ShapeTag /*tag*/) {
    if (kind.shape == object.shape) visit(kind);
    return kind.shape == object.shape;
  });
}

}  // namespace

std::vector<Shape> simple_shapes() {
  std::vector<Shape> all;
  for (const bool solid : {true, false}) {
    scalar::Shapes::search([&](auto kind, ShapeTag /*tag*/) {
      if (kind.traits.solid == solid && std::ranges::count(all, kind.shape) == 0) all.push_back(kind.shape);
      return false;
    });
  }
  return all;
}

Mat3 shape_matrix(const Object& object, Up up) {
  Mat3 matrix(1);
  with_shape_of(object, [&](auto kind) {
    if (!kind.traits.own_space) return;
    const Mat3 axes = from_y_up(up);
    const Vec3 half = kind.half_size(object, up);
    matrix = {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z};
  });
  return matrix;
}

Bounds shape_bounds(const Object& object, Up up, const Mat4& to_world) {
  Bounds bounds;
  with_shape_of(object, [&](auto kind) { bounds = kind.bounds(object, to_world * Mat4(shape_matrix(object, up))); });
  return bounds;
}

std::optional<double> unit_volume(const Object& object) {
  std::optional<double> volume;
  with_shape_of(object, [&](auto kind) { volume = kind.volume(object); });
  return volume;
}

std::optional<Primitive> place_primitive(const Mat4& matrix) {
  const Mat3 axes(matrix);
  Primitive primitive{.center = to_float3(matrix[3])};
  primitive.rows = columns_of(glm::transpose(glm::inverse(axes)));
  primitive.half = to_float3({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
  primitive.magnitude = largest(abs(primitive.center)) + largest(primitive.half);
  const bool finite = std::ranges::all_of(primitive.rows, [](Float3 row) { return length(row) < 1e15F; });
  return finite ? std::optional(primitive) : std::nullopt;
}

std::optional<Primitive> place_shape(const PlacedObject& placed) {
  std::optional<Primitive> primitive;
  scalar::Shapes::search([&]<class Kind>(Kind /*kind*/, ShapeTag tag) {
    if (Kind::shape != placed.object.shape || !Kind::suits(placed)) return false;
    primitive = place_primitive(placed.matrix);
    if (!primitive) return true;
    primitive->tag = tag;
    primitive->traits = Kind::traits;
    Kind::place(placed, *primitive);
    return true;
  });
  return primitive;
}

Primitive as_operand(const SolidNode& node) {
  Primitive operand = node.whole;
  operand.tag = scalar::operand_tag;
  operand.traits.convex = false;
  operand.traits.bulky = true;
  operand.operand = &node;
  return operand;
}

bool is_exposed(const Primitive& primitive, Float3 point) {
  return primitive.operand == nullptr || any(scalar::Operand<scalar::Shapes>::shows_at(*primitive.operand, point));
}

Float3 outward_normal(const Primitive& primitive, Float3 point) {
  Float3 outward;
  scalar::with_shape(primitive.tag, [&](auto shape) { outward = lane_of(shape.normal(primitive, point), 0); });
  return outward;
}

bool points_inwards(const Primitive& solid, Float3 point, Float3 direction) {
  return dot(direction, solid.traits.convex ? point - solid.center : outward_normal(solid, point)) < 0;
}

void add_chords(const Primitive& solid, Float3 origin, Float3 direction, std::vector<Chord>& chords) {
  const scalar::Ray ray{origin, direction, 0.0F, infinity, no_primitive};
  for (const scalar::Interval& chord : scalar::Operand<scalar::Shapes>::chords(solid, ray)) {
    if (any(chord.exists)) chords.push_back({lane_of(chord.enter, 0), lane_of(chord.leave, 0)});
  }
}

int face_count(const Primitive& primitive) {
  if (primitive.mesh != nullptr) return static_cast<int>(primitive.mesh->source->faces.size());
  int count = 0;
  scalar::with_shape(primitive.tag, [&](auto shape) { count = shape.face_count(primitive); });
  return count;
}

Vec3 point_on_face(const Primitive& primitive, int face, const Vec2& at) {
  if (primitive.mesh != nullptr) {
    const Mesh& mesh = *primitive.mesh->source;
    const auto corner = [&](int i) { return Vec3(mesh.points[mesh.faces[face][i]]); };
    return scalar::triangle_point({corner(0), corner(1), corner(2)}, at);
  }
  Vec3 point{0};
  scalar::with_shape(primitive.tag, [&](auto shape) { point = shape.point(primitive, face, at); });
  return point;
}

}  // namespace raydial::inline shapes
