// Points on emissive surfaces, drawn in proportion to their light.
#pragma once

#include "lights/lights.hpp"
#include "materials/materials.hpp"

namespace raydial {

/// A point on an emissive surface, drawn with a pdf that follows its light. The kernels read it four floats at a time.
struct Emitter {
  Float3 point;
  float clearance;
  Float3 normal;
  float pdf;      ///< Its primitive's `emitter_pdf`.
  Float3 weight;  ///< Its emission over the pdf of drawing it, for each unit of area.
  float unused = 0;
};

struct EmissivePoint {
  int primitive = 0;
  Float3 point;
  Float3 normal;
  float area = 0;  ///< One over the pdf of drawing it, for each unit of area. 0 if it is cut away.
  float clearance = 0;
};

class EmissiveSurfaces {
 public:
  /// Light sampling leaves out planes and mapped surfaces, whose light it cannot know; photons take `everything`.
  EmissiveSurfaces(const Scene& scene, const Geometry& geometry, const Materials& materials, const LitRegion& region,
                   bool everything);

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

  std::optional<SectionPlane> section_;
  std::map<int, PrimitiveSurface> surfaces_;
  std::vector<Face> faces_;
};

/// The pool that light sampling draws from. It also sets each look's `emitter_pdf`.
std::vector<Emitter> draw_emitters(const EmissiveSurfaces& emissive, Materials& materials);

}  // namespace raydial
