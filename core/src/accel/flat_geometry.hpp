// A scene's primitives and their BVH, as the kernels read them.
#pragma once

#include <deque>

#include "accel/mesh_bvh.hpp"
#include "shapes/solid_node.hpp"

namespace raydial::inline accel {

/// A `nearest` query leaves the hit in each ray. An `any` query puts the rays that hit something out of use.
enum class Query { nearest, any };

/// Whether a wave's rays start close together and go much the same way.
enum class Coherence { coherent, scattered };

/// A closed primitive, or several meshes that are closed together.
struct CutSolid {
  std::vector<std::int32_t> primitives;
  Box box;
  FaceSums face_sums{.volume = 1};
};

struct SectionPlane {
  Float3 normal;  ///< Of length 1.
  float offset = 0;
  std::vector<CutSolid> solids;  ///< The closed ones whose box it goes through.

  [[nodiscard]] bool cuts_away(Float3 point) const { return dot(point, normal) > offset; }
};

/// A surface with holes may lie exactly in another. Rays take it to be a few roundings nearer than it is, so they meet
/// it first, and then what is under its holes.
struct DecalLayers {
  static constexpr int most = 4;

  std::vector<std::uint8_t> layers;  ///< By primitive: from 1 up to `most`, or 0. Empty if all are 0.
  float magnitude = 0;               ///< The greatest of theirs.
};

struct FlatGeometry {
  std::vector<Primitive> primitives;
  std::deque<FlatMesh> meshes;       ///< The primitives point into this.
  std::vector<std::int32_t> planes;  ///< The primitives that are not in the BVH.
  Bvh bvh;                           ///< With one primitive in each leaf.
  std::optional<SectionPlane> section;
  std::deque<SolidNode> solid_nodes;  ///< Operands point into this.
  float magnitude = 0;                ///< The greatest of the primitives'.

  /// The index in its mesh of a face that a ray hit. Other primitives have one face.
  [[nodiscard]] std::int32_t face_index(std::int32_t primitive, std::int32_t listed) const {
    const FlatMesh* mesh = primitive != no_primitive ? primitives[primitive].mesh : nullptr;
    return mesh != nullptr ? mesh->faces[listed].index : 0;
  }
};

}  // namespace raydial::inline accel
