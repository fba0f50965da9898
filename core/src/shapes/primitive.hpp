// An object, or a part of a model, as the kernels read it: in floats, measured from an origin near the subject.
#pragma once

#include <cstdint>
#include <optional>

#include "shapes/convert.hpp"

namespace raydial::inline accel {
struct MeshBvh;
}

namespace raydial::inline shapes {

struct SolidNode;

/// What nearly every hit needs of a mesh's points, side by side: each point with its u, and then its normal with its v.
/// A mesh that has neither normals nor texture coordinates goes without the second row.
struct MeshVertices {
  struct Row {
    Float3 vector;
    float coordinate = 0;
  };

  [[nodiscard]] Float3 point(std::size_t index) const { return rows[has_second_row ? 2 * index : index].vector; }

  std::vector<Row> rows;
  bool has_second_row = false;
};

/// A face as a BVH's leaf lists it.
struct ListedFace {
  std::array<std::int32_t, 3> corners;
  std::int32_t index;  ///< In the mesh.
};

/// One use of a mesh.
struct FlatMesh {
  const Mesh* source = nullptr;
  const MeshBvh* bvh = nullptr;
  const MeshVertices* vertices = nullptr;
  const ListedFace* faces = nullptr;
  std::optional<float> point_radius;  ///< A point cloud has a ball at each point in place of faces.
  Box bounds;                         ///< In the world.
  Float3x3 columns;                   ///< From its own space to the world.
  bool mirrored = false;
};

/// A shape's place in the list `Shapes`.
enum class ShapeTag : std::uint8_t {};

/// What fits a primitive more closely than its box does.
enum class Hull : std::uint8_t {
  box,
  ball,   ///< Of `radius` about its centre.
  tube,   ///< Of `radius` about its axis.
  sheet,  ///< Its own plane y = 0.
};

struct ShapeTraits {
  bool solid = false;  ///< It has an inside, in which glass bends rays.
  bool convex = true;  ///< A ray that leaves its outside never comes back.
  bool flat = false;
  bool endless = false;
  bool curved = false;
  bool curved_both_ways = false;
  bool straight_edges = false;  ///< Its faces end where a coordinate of its own space is 1 or -1.
  bool own_space = true;        ///< Otherwise its points are the world's.
  bool bulky = false;           ///< Its code is long and stays out of line, so that other shapes pay nothing for it.
};

/// In its own space every shape has Y up, its centre at the origin and a half-size of 1.
struct Primitive {
  ShapeTag tag{};
  Hull hull = Hull::box;
  ShapeTraits traits;
  float thickness = 1;             ///< Half of it, in its own space. A torus's is the radius of its tube.
  const FlatMesh* mesh = nullptr;  ///< Takes the place of `tag`.
  Float3 center;
  float radius = 0;
  Float3x3 rows;        ///< From the world to its own space, once `center` is taken off. A triangle's are its corners.
  Float3 half;          ///< World lengths of its own axes.
  Float3 anchor;        ///< A point of a vast shape's surface that lies near the subject.
  float magnitude = 0;  ///< Of the numbers that its hits are worked out from, and so of their rounding.
  const SolidNode* operand = nullptr;  ///< Its place in a union, an intersection or a difference.
};

constexpr std::int32_t no_primitive = -1;

/// How far to keep from a surface, as a share of the magnitudes that its hit point was worked out from.
constexpr float clearance_share = 0x1p-20F;

/// An object and where it stands, measured from the prepared scene's origin.
struct PlacedObject {
  const Object& object;
  Mat4 matrix;  ///< From the shape's own space.
  Bounds subject;
};

/// Its centre and axes. Nothing if the transform squashes it flatter than floats can follow.
std::optional<Primitive> place_primitive(const Mat4& matrix);

/// For any object but a mesh, a model or a group.
std::optional<Primitive> place_shape(const PlacedObject& placed);

/// The same shape, showing only what is left of it in the solid that the node belongs to.
Primitive as_operand(const SolidNode& node);

/// Whether a point of a primitive's surface is on that of its solid too. It always is, unless that is an operand.
bool is_exposed(const Primitive& primitive, Float3 point);

/// Whether a direction points into a solid shape, from a point of its surface.
bool points_inwards(const Primitive& solid, Float3 point, Float3 direction);

/// As rays find it. Not for a mesh.
Float3 outward_normal(const Primitive& primitive, Float3 point);

/// A part of a ray that lies in a solid, as distances along it.
struct Chord {
  double enter = 0;
  double leave = 0;
};

/// Appends those of a solid shape, in order. The ray must start outside it.
void add_chords(const Primitive& solid, Float3 origin, Float3 direction, std::vector<Chord>& chords);

/// A surface is made of faces, each the image of the unit square.
int face_count(const Primitive& primitive);
Vec3 point_on_face(const Primitive& primitive, int face, const Vec2& at);

}  // namespace raydial::inline shapes
