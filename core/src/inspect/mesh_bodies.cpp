// The bodies of closed meshes.
#include <algorithm>

#include "base/parallel.hpp"
#include "inspect/bodies.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

class ShellTracer {
 public:
  ShellTracer(const mesh::Shell& shell, std::span<const Vec3> points) : shell_(shell), points_(points) {
    constexpr int leaf_size = 12;
    const auto box_of = [&](std::size_t face) {
      Bounds bounds;
      for (int corner = 0; corner < 3; ++corner) bounds.add(points[shell.faces[face][corner]]);
      return padded_box(bounds.measured_from(shell.bounds.low));
    };
    if (shell.faces.size() > leaf_size) bvh_ = build_bvh(shell.faces.size(), box_of, leaf_size);
  }

  /// There is a chord for each time that the shell winds around a stretch of the line, whichever way.
  void operator()(const Line& line, std::vector<Chord>& chords) const {
    std::vector<double> entries;
    std::vector<double> exits;
    const auto cross = [&](int face) {
      const auto corner = [&](int i) { return points_[shell_.faces[face][i]] - line.origin; };
      const Mat3 corners(corner(0), corner(1), corner(2));
      const auto side = [&](int a, int b) { return glm::dot(line.direction, glm::cross(corners[a], corners[b])); };
      const Vec3 sides(side(1, 2), side(2, 0), side(0, 1));
      if ((sides.x < 0) != (sides.y < 0) || (sides.y < 0) != (sides.z < 0) || sides == Vec3(0)) return;
      const Vec3 hit = corners * sides / (sides.x + sides.y + sides.z);
      (sides.x < 0 ? entries : exits)
          .push_back(glm::dot(hit, line.direction) / glm::dot(line.direction, line.direction));
    };
    const Line whole{line.origin - shell_.bounds.low, line.direction};
    for_each_item(
        bvh_, [&](const Box& box) { return whole.meets(box); }, cross);
    for (int face = 0; bvh_.nodes.empty() && face < std::ssize(shell_.faces); ++face) cross(face);
    if (entries.size() != exits.size()) return;  // It grazed an edge.
    std::ranges::sort(entries);
    std::ranges::sort(exits);
    for (std::size_t i = 0; i < entries.size(); ++i) chords.push_back({entries[i], exits[i]});
  }

 private:
  const mesh::Shell& shell_;
  std::span<const Vec3> points_;
  Bvh bvh_;  ///< Empty for a few faces.
};

}  // namespace

Body mesh_body(const mesh::Shells& shells, const std::function<void(double)>& progress) {
  std::vector<Body> bodies(shells.closed.size());
  parallel_for(bodies.size(), [&](std::size_t i) {
    const mesh::Shell& shell = shells.closed[i];
    bodies[i] = {shell.bounds, shell.volume, ShellTracer(shell, shells.points), true, shell.is_inside_out};
  });
  return united(std::move(bodies), progress);
}

Body transformed(const Body& body, const Mat4& matrix) {
  return {body.bounds.transformed(matrix), body.volume * std::abs(glm::determinant(Mat3(matrix))),
          [&body, inverse = glm::inverse(matrix)](const Line& line, std::vector<Chord>& chords) {
            body.trace({transform_point(inverse, line.origin), Mat3(inverse) * line.direction, line.range}, chords);
          }};
}

}  // namespace raydial::inspect
