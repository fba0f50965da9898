// Points on emissive surfaces, drawn in proportion to their light.
#pragma once

#include "indirect/surface_points.hpp"

namespace raydial {

struct EmissivePoint {
  int primitive = 0;
  Float3 point;
  Float3 normal;
  float area = 0;  ///< One over the chance of drawing it, for each unit of area.
  float clearance = 0;
};

class EmissiveSurfaces {
 public:
  /// Light sampling leaves out planes and mapped surfaces, whose light it cannot know; photons take `everything`.
  EmissiveSurfaces(const PreparedScene& prepared, bool everything);

  [[nodiscard]] bool empty() const { return faces_.empty(); }
  /// Emission times area, all together.
  [[nodiscard]] double power() const { return faces_.empty() ? 0 : faces_.back().power_so_far; }
  /// Numbers that lie close together give points that do too.
  [[nodiscard]] EmissivePoint draw(double share) const;
  [[nodiscard]] const std::map<int, PrimitiveSurface>& surfaces() const { return surfaces_; }

 private:
  struct Face {
    int primitive;
    int face;
    double power_so_far;
  };

  std::map<int, PrimitiveSurface> surfaces_;
  std::vector<Face> faces_;
};

/// Fills the flat scene's emitters.
void add_emitters(PreparedScene& prepared);

}  // namespace raydial
