// The plain face of the shapes.
#include "shapes/primitive.hpp"

#include "shapes/shapes-inl.h"

namespace raydial {

namespace shapes = HWY_NAMESPACE;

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
  auto primitive = place_primitive(placed.matrix);
  bool placed = !primitive;
  for (std::uint8_t tag = 0; !placed; ++tag) {
    shapes::Shapes::with(ShapeTag{tag}, [&]<class Kind>(Kind /*kind*/) {
      if (Kind::shape != placed.object.shape || !Kind::suits(placed)) return;
      primitive->tag = ShapeTag{tag};
      primitive->traits = Kind::traits;
      Kind::place(placed, *primitive);
      placed = true;
    });
  }
  return primitive;
}

Primitive as_operand(const SolidNode& node) {
  Primitive operand = node.whole;
  operand.tag = shapes::operand_tag;
  operand.traits.convex = false;
  operand.traits.bulky = true;
  operand.operand = &node;
  return operand;
}

bool is_exposed(const Primitive& primitive, Float3 point) {
  return primitive.operand == nullptr || any(shapes::Operand<shapes::Shapes>::shows_at(*primitive.operand, point));
}

bool points_inwards(const Primitive& solid, Float3 point, Float3 direction) {
  Float3 outward = point - solid.center;
  if (!solid.traits.convex) {
    shapes::with_shape(solid.tag, [&](auto shape) { outward = lane_of(shape.normal(solid, point), 0); });
  }
  return dot(direction, outward) < 0;
}

void add_chords(const Primitive& solid, Float3 origin, Float3 direction, std::vector<Chord>& chords) {
  const shapes::Ray ray{origin, direction, 0.0F, infinity, no_primitive};
  for (const shapes::Interval& chord : shapes::Operand<shapes::Shapes>::chords(solid, ray)) {
    if (any(chord.exists)) chords.push_back({lane_of(chord.enter, 0), lane_of(chord.leave, 0)});
  }
}

int face_count(const Primitive& primitive) {
  if (primitive.mesh != nullptr) return static_cast<int>(primitive.mesh->source->faces.size());
  int count = 0;
  shapes::with_shape(primitive.tag, [&](auto shape) { count = shape.face_count(primitive); });
  return count;
}

Vec3 point_on_face(const Primitive& primitive, int face, const Vec2& at) {
  if (primitive.mesh != nullptr) {
    const Mesh& mesh = *primitive.mesh->source;
    const auto corner = [&](int i) { return Vec3(mesh.points[mesh.faces[face][i]]); };
    return shapes::triangle_point({corner(0), corner(1), corner(2)}, at);
  }
  Vec3 point{0};
  shapes::with_shape(primitive.tag, [&](auto shape) { point = shape.point(primitive, face, at); });
  return point;
}

}  // namespace raydial
