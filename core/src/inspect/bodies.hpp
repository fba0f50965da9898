// The volume of solids that may touch, overlap or lie within each other.
#pragma once

#include <functional>

#include "accel/bvh.hpp"
#include "mesh/shell.hpp"
#include "placement/layout.hpp"
#include "shapes/primitive.hpp"

namespace raydial::inspect {

/// Distances along it are in units of its direction, and may be negative.
struct Line {
  [[nodiscard]] bool meets(const Box& box) const;

  Vec3 origin{0};
  Vec3 direction{0};
  /// The stretch that is asked about.
  Chord range{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
};

/// A solid, as far as measuring it goes.
struct Body {
  /// Appends the parts of a line that lie inside. Any thread may call it.
  using Tracer = std::function<void(const Line&, std::vector<Chord>&)>;

  Bounds bounds;
  double volume = 0;
  Tracer trace;
  bool may_overlap_itself = false;  ///< Such space is in `volume` twice, and in two chords.
  bool is_inside_out = false;
};

/// Of an object that has a `unit_volume`.
Body shape_body(const Object& object, const placement::Placement& placement, Up up);

/// Of the unions, intersections and differences that these outermost objects stand for, each to about a thousandth.
std::vector<Body> combined_bodies(const Scene& scene, std::span<const placement::Placement> placements,
                                  const std::set<int>& solids, const std::function<void(double)>& progress);

/// What closed shells enclose together. They must outlive it.
Body mesh_body(const mesh::Shells& shells, const std::function<void(double)>& progress);

/// `body` must outlive the result.
Body transformed(const Body& body, const Mat4& matrix);

/// The space that any of the bodies fills. One that lies wholly within others that are wound the other way is a cavity.
/// The volume is exact unless bodies overlap. `progress` may be empty.
Body united(std::vector<Body> bodies, const std::function<void(double)>& progress);

/// Visits the items of all the leaves whose boxes pass a test.
void for_each_item(const Bvh& bvh, const auto& passes, const auto& visit, int index = 0) {
  if (bvh.nodes.empty()) return;
  const BvhNode& node = bvh.nodes[index];
  for (int child = 0; child < node.children(); ++child) {
    if (!passes(node.box(child))) continue;
    const Link link = node.links[child];
    if (!link.is_leaf()) for_each_item(bvh, passes, visit, link.first());
    for (int i = 0; i < link.items(); ++i) visit(bvh.items[link.first() + i]);
  }
}

}  // namespace raydial::inspect
