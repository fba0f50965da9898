// Points on emissive surfaces, drawn in proportion to their light.
#pragma once

#include <span>

#include "lights/lights.hpp"
#include "materials/materials.hpp"

namespace raydial::inline lights {

/// A point on an emissive surface, drawn with a pdf that follows its light. The kernels read it four floats at a time.
struct Emitter {
  Float3 point;
  float clearance;  ///< Negative if it glows only on its normal's side.
  Float3 normal;
  float pdf;      ///< Its primitive's `emitter_pdf`.
  Float3 weight;  ///< Its emission over the pdf of drawing it, for each unit of area.
  float coat;     ///< How much clear coat lies over it.
};

struct EmissivePoint {
  int primitive = 0;
  Float3 point;
  Float3 normal;
  float area = 0;  ///< One over the pdf of drawing it, for each unit of area. 0 if it is cut away.
  float clearance = 0;
  int face = 0;
  Vec2 on_face{0};
  bool is_one_sided = false;  ///< It glows only on its normal's side.
};

/// Draws in two steps: an instance by its power, and then a face by its area. The copies of a mesh share the table for
/// the second step, so each costs one entry however many faces it has.
class EmissiveSurfaces {
 public:
  /// The running sum of the areas of a surface's faces.
  using FaceTable = std::vector<double>;

  struct Instance {
    int primitive;
    PrimitiveSurface surface;
    std::shared_ptr<const FaceTable> faces;  ///< They may be those of another copy, which is stretched otherwise.
    double power;                            ///< Emission times area. It only steers the draws, so it may be rough.
    double power_so_far;
    bool is_one_sided;
  };

  /// Light sampling leaves out planes, and mapped surfaces that glow no brighter than `faint`. Photons take
  /// `everything`.
  EmissiveSurfaces(const Scene& scene, const Geometry& geometry, const Materials& materials, const LitRegion& region,
                   bool everything, float faint = 0);

  [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
  [[nodiscard]] double power() const { return instances_.empty() ? 0 : instances_.back().power_so_far; }

  /// `share` runs from 0 up to 1. Numbers that lie close together give points that do too.
  [[nodiscard]] EmissivePoint draw(double share) const;
  /// The second step alone. The point's `area` is for a draw from this instance only.
  [[nodiscard]] EmissivePoint draw_on(const Instance& instance, double share) const;

 private:
  std::optional<SectionPlane> section_;
  std::vector<Instance> instances_;
};

/// Scattered rays find a glow up to this as well as they find the environments, so shadow rays would be wasted on it.
float faint_glow(const Lights& lights);

/// The pool that light sampling draws from. It also sets each appearance's `emitter_pdf`.
std::vector<Emitter> draw_emitters(const EmissiveSurfaces& emissive, const FlatGeometry& geometry,
                                   Materials& materials);

}  // namespace raydial::inline lights
