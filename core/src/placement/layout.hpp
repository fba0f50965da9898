// Where the objects of a scene are, once their parents have had their say.
#pragma once

#include <span>

#include "shapes/dimensions.hpp"

namespace raydial::placement {

struct Placement {
  Mat4 to_world{1};
  int parent = -1;
  bool visible = true;
  Bounds bounds;   ///< Without the children. Empty for planes, groups, and operands of which nothing can show.
  int solid = -1;  ///< The outermost union, intersection or difference that it is or belongs to.
};

/// One for each object. Throws `Error` for a missing parent, a cycle, a repeated name, too deep a tree, or an
/// operand that is no solid.
std::vector<Placement> place_objects(const Scene& scene);

/// The bounds of what is worth looking at: visible objects, less those so large that they are backdrops, such as a
/// huge sphere for a floor. Never empty, and never a single point.
Bounds subject_bounds(const Scene& scene, std::span<const Placement> placements);

/// Whether `index` is `ancestor` or stands below it.
bool descends_from(std::span<const Placement> placements, int index, int ancestor);

}  // namespace raydial::placement
