// Where a ray's line crosses each kind of shape. The worksheet must know the ray as {O} and {D}. D may have any length.
#pragma once

#include "inspect/working/worksheet.hpp"

namespace raydial::inspect {

struct Crossing {
  std::string name;  ///< Of the line that found it.
  double t = 0;
  std::string normal_formula;  ///< It may name the point as {P}.
  Vec3 normal{0};              ///< Outwards, and of length 1.
};

/// They may lie behind the ray's origin. If there are none, a line's note says why.
using Crossings = std::vector<Crossing>;

/// Where a shape stands in the space of the ray. Its axes have length 1, and the second is its up.
struct Stance {
  Vec3 center{0};
  Mat3 axes{1};
};

Crossings cross_sphere(Worksheet& sheet, const Ray& ray, const Vec3& center, double radius);
/// A cylinder or a cone.
Crossings cross_lathed(Worksheet& sheet, const Ray& ray, const Stance& stance, const Object& object);
Crossings cross_torus(Worksheet& sheet, const Ray& ray, const Stance& stance, const Object& torus);

/// A plane, a disk or a square.
Crossings cross_sheet(Worksheet& sheet, const Ray& ray, const Stance& stance, const Object& object);
/// Its edges lie along the axes of the ray's space.
Crossings cross_box(Worksheet& sheet, const Ray& ray, const Vec3& center, const Vec3& size);
Crossings cross_triangle(Worksheet& sheet, const Ray& ray, const std::array<Vec3, 3>& corners);

}  // namespace raydial::inspect
