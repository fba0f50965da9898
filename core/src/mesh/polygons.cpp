// Cuts polygons into triangles by clipping ears. `add_polygon` is declared in mesh_tools.hpp.
#include <algorithm>
#include <deque>

#include "mesh/mesh_tools.hpp"

namespace raydial::mesh {
namespace {

double winding(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

struct RingCorner {
  Vec2 at{0};
  std::size_t before = 0;
  std::size_t after = 0;
  bool is_clipped = false;
};

/// The corners in the polygon's own plane, running counter-clockwise.
class Ring {
 public:
  Ring(const Mesh& mesh, std::span<const unsigned> points) : corners_(points.size()) {
    const auto at = [&](std::size_t i) { return Vec3(mesh.points[points[i]]) - Vec3(mesh.points[points[0]]); };
    Vec3 normal(0);
    for (std::size_t i = 2; i < points.size(); ++i) normal += glm::cross(at(i - 1), at(i));
    if (!std::isfinite(glm::length(normal))) return;
    const int axis = longest_axis(glm::abs(normal));
    for (std::size_t i = 0; i < points.size(); ++i) {
      corners_[i] = {{at(i)[(axis + 1) % 3], at(i)[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1)},
                     (i + points.size() - 1) % points.size(),
                     (i + 1) % points.size()};
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!sticks_out(i)) dents_.push_back(i);
    }
    std::ranges::sort(dents_, {}, [&](std::size_t i) { return corners_[i].at.x; });
  }

  [[nodiscard]] bool is_convex() const { return dents_.empty(); }
  const RingCorner& operator[](std::size_t i) const { return corners_[i]; }

  /// If any corner lies inside the triangle, a dent does.
  [[nodiscard]] bool is_ear(std::size_t i) const {
    if (corners_[i].is_clipped || !sticks_out(i)) return false;
    const Vec2& a = corners_[corners_[i].before].at;
    const Vec2& b = corners_[i].at;
    const Vec2& c = corners_[corners_[i].after].at;
    const auto x = [&](std::size_t dent) { return corners_[dent].at.x; };
    return std::none_of(std::ranges::lower_bound(dents_, std::min({a.x, b.x, c.x}), {}, x),
                        std::ranges::upper_bound(dents_, std::max({a.x, b.x, c.x}), {}, x), [&](std::size_t dent) {
                          const Vec2& p = corners_[dent].at;
                          return !corners_[dent].is_clipped && winding(c, a, p) >= 0 && winding(a, b, p) >= 0 &&
                                 winding(b, c, p) >= 0 && p != a && p != b && p != c;
                        });
  }

  void clip(std::size_t i) {
    corners_[i].is_clipped = true;
    corners_[corners_[i].before].after = corners_[i].after;
    corners_[corners_[i].after].before = corners_[i].before;
  }

 private:
  [[nodiscard]] bool sticks_out(std::size_t i) const {
    return winding(corners_[corners_[i].before].at, corners_[i].at, corners_[corners_[i].after].at) > 0;
  }

  std::vector<RingCorner> corners_;
  std::vector<std::size_t> dents_;  ///< From left to right.
};

void add_fan(Mesh& mesh, std::span<const unsigned> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.faces.emplace_back(corners[0], corners[i - 1], corners[i]);
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const unsigned> corners) {
  if (corners.size() <= 3) return add_fan(mesh, corners);
  Ring ring(mesh, corners);
  if (ring.is_convex()) return add_fan(mesh, corners);
  // Clipping an ear changes only its two neighbours, so only they are tried again.
  std::deque<std::size_t> queue;
  for (std::size_t i = 1; i <= corners.size(); ++i) queue.push_back(i % corners.size());
  for (std::size_t left = corners.size(); left > 3 && !queue.empty(); queue.pop_front()) {
    const std::size_t i = queue.front();
    if (!ring.is_ear(i)) continue;
    mesh.faces.emplace_back(corners[ring[i].before], corners[i], corners[ring[i].after]);
    queue.push_back(ring[i].after);
    queue.push_back(ring[i].before);
    ring.clip(i);
    --left;
  }
  std::vector<unsigned> rest;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (!ring[i].is_clipped) rest.push_back(corners[i]);
  }
  add_fan(mesh, rest);
}

}  // namespace raydial::mesh
