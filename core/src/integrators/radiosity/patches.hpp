// Cuts a scene's surfaces into radiosity's patches. Large faces are divided, and small ones are gathered.
#pragma once

#include "integrators/light_cache.hpp"
#include "integrators/prepared_scene.hpp"

namespace raydial::inline integrators {

/// A rectangle of one face's unit square.
struct Piece {
  int primitive = 0;
  int face = 0;
  float u = 0;
  float v = 0;
  float du = 1;
  float dv = 1;
  Float3 center;
  Float3 normal;
  float area = 0;
  float diameter = 0;
};

/// One side of some pieces that lie together and face alike.
struct Patch {
  std::shared_ptr<const std::vector<Piece>> pieces;
  float side = 1;  ///< -1 for the back of the pieces.
  Float3 center;
  Float3 normal;
  float area = 0;
  float size = 0;    ///< That it was cut to.
  float radius = 0;  ///< How far its light is blended with its neighbours'.
};

struct PatchPoint {
  Float3 point;  ///< Just off the surface.
  Float3 normal;
  float clearance;
};

class PatchCutter {
 public:
  explicit PatchCutter(const PreparedScene& prepared);

  [[nodiscard]] const LitRegion& region() const { return region_; }

  /// At most `most` patches that cover all surfaces in the region. They grow with their distance from its core.
  [[nodiscard]] std::vector<Patch> cut(std::size_t most) const;

  /// Patches of half the size in place of one.
  [[nodiscard]] std::vector<Patch> divide(const Patch& patch) const;

  /// Points that are spread evenly over a patch, one for each slot of `points`.
  void spread_points(const Patch& patch, std::uint32_t seed, std::span<PatchPoint> points) const;

  /// The inside of a small or thin solid is only worth patches if a light is in there.
  [[nodiscard]] bool is_lit_inside(int primitive) const;

  [[nodiscard]] PatchPoint middle(const Patch& patch) const;

 private:
  void split(Piece piece, float size, bool graded, std::vector<Piece>& pieces) const;
  /// Whether other operands hide or remove some of it, but not all.
  [[nodiscard]] bool crosses_edge(const Piece& piece) const;
  [[nodiscard]] float size_at(Float3 point, float size) const;

  [[nodiscard]] std::vector<Patch> gather(std::vector<Piece> pieces, float size, bool graded) const;
  [[nodiscard]] PatchPoint point_on(const Piece& piece, float side, std::array<float, 2> at) const;

  const PreparedScene& prepared_;
  LitRegion region_;
  std::vector<PrimitiveSurface> surfaces_;
};

}  // namespace raydial::inline integrators
