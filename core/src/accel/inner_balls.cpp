#include "accel/inner_balls.hpp"

#include <glm/glm.hpp>
#include <map>
#include <raydial/scene.hpp>
#include <utility>

#include "base/parallel.hpp"
#include "shapes/convert.hpp"

namespace raydial::inline accel {
namespace {

constexpr std::size_t fewest_faces = 10'000;
constexpr std::size_t faces_per_try = 200;
constexpr std::size_t most_tries = 1024;
constexpr std::size_t most_balls = 128;

struct InnerBall {
  Float3 center;
  float radius = 0;
  Float3 away;  ///< From the nearest face to the centre.
};

class BallFinder {
 public:
  BallFinder(const Mesh& mesh, const Bvh& bvh) : mesh_(mesh), bvh_(bvh) {}

  /// Its radius is 0 if the point is outside.
  [[nodiscard]] InnerBall grown_from(Float3 point) const {
    if (!is_inside(to_vec3(point))) return {};
    InnerBall ball = empty_ball(point);
    // No step leaves the ball, so none crosses a face.
    float step = 0.9F;
    for (int i = 0; i < 16 && ball.radius > 0 && step > 0.02F; ++i) {
      const InnerBall moved = empty_ball(ball.center + ball.away * step);
      if (moved.radius > ball.radius) {
        ball = moved;
      } else {
        step *= 0.4F;
      }
    }
    return ball;
  }

 private:
  struct Crossing {
    int winding;
    bool ahead;
  };

  /// By the winding number, along x. A line that meets an edge exactly does not add up, and counts as outside.
  [[nodiscard]] bool is_inside(const Vec3& point) const {
    std::map<std::int32_t, Crossing> crossings;  // By face, since a sliver is in several leaves.
    find_crossings(0, point, crossings);
    int ahead = 0;
    int all = 0;
    for (const auto& [face, crossing] : crossings) {
      all += crossing.winding;
      ahead += crossing.ahead ? crossing.winding : 0;
    }
    return all == 0 && ahead != 0;
  }

  void find_crossings(int index, const Vec3& point, std::map<std::int32_t, Crossing>& crossings) const {
    const BvhNode& node = bvh_.nodes[index];
    const auto spans = [&](int axis, int i) {
      return node.low[axis][i] <= point[axis] && point[axis] <= node.high[axis][i];
    };
    for (int child = 0; child < node.children(); ++child) {
      if (!spans(1, child) || !spans(2, child)) continue;
      const Link link = node.links[child];
      if (!link.is_leaf()) find_crossings(link.first(), point, crossings);
      for (int k = 0; k < link.items(); ++k) {
        const std::int32_t face = bvh_.items[link.first() + k];
        const auto corner = [&](int i) { return Vec3(mesh_.points[mesh_.faces[face][i]]) - point; };
        const Vec3 a = corner(0), b = corner(1), c = corner(2);
        const Vec3 weights(glm::cross(b, c).x, glm::cross(c, a).x, glm::cross(a, b).x);
        const int winding = weights.x > 0 ? 1 : -1;
        if (weights.x * winding > 0 && weights.y * winding > 0 && weights.z * winding > 0) {
          crossings[face] = {winding, glm::dot(weights, {a.x, b.x, c.x}) * winding > 0};
        }
      }
    }
  }

  /// It touches no leaf's box.
  [[nodiscard]] InnerBall empty_ball(Float3 center) const {
    InnerBall ball{center, infinity};
    shrink(0, ball);
    return ball;
  }

  void shrink(int index, InnerBall& ball) const {
    const BvhNode& node = bvh_.nodes[index];
    const auto away_from = [&](const Box& box) { return ball.center - max(box.low, min(ball.center, box.high)); };
    std::array<float, BvhNode::width> squares;
    squares.fill(infinity);
    for (int child = 0; child < node.children(); ++child) {
      squares[child] = dot(away_from(node.box(child)), away_from(node.box(child)));
    }
    for (;;) {
      const auto child = static_cast<int>(std::ranges::min_element(squares) - squares.begin());
      const float distance = std::sqrt(std::exchange(squares[child], infinity));
      if (!(distance < ball.radius)) return;
      const Box box = node.box(child);
      // Opening a box that is small for its distance would add little.
      if (node.links[child].is_leaf() || largest(box.half()) < 0.05F * distance) {
        ball = {ball.center, distance, away_from(box)};
      } else {
        shrink(node.links[child].first(), ball);
      }
    }
  }

  const Mesh& mesh_;
  const Bvh& bvh_;
};

/// Evenly spread: the steps are the powers of the inverse of a root of x^4 = x + 1 (Roberts 2018).
Float3 spread_point(std::size_t index, const Box& box) {
  const Vec3 share = glm::fract(0.5 + static_cast<double>(index + 1) * Vec3(0.8191725134, 0.6710436067, 0.5497004779));
  return box.low + (box.high - box.low) * to_float3(share);
}

}  // namespace

InnerBalls find_inner_balls(const Mesh& mesh, const Bvh& bvh) {
  if (mesh.faces.size() < fewest_faces) return {};
  const Box bounds = bvh.nodes[0].box();
  std::vector<InnerBall> found(std::min(mesh.faces.size() / faces_per_try, most_tries));
  parallel_for(found.size(),
               [&](std::size_t i) { found[i] = BallFinder(mesh, bvh).grown_from(spread_point(i, bounds)); });
  std::ranges::stable_sort(found, std::greater(), &InnerBall::radius);

  // Rays' rounding must not take them from outside the mesh into a ball.
  const float margin = 1e-4F * largest(max(abs(bounds.low), abs(bounds.high)));
  std::vector<InnerBall> kept;
  for (const InnerBall& ball : found) {
    if (ball.radius < std::max(0.02F * largest(bounds.half()), 2 * margin) || kept.size() == most_balls) break;
    const auto covers = [&](const InnerBall& other) {
      return length(other.center - ball.center) + 0.6F * ball.radius < other.radius;
    };
    if (std::ranges::none_of(kept, covers)) kept.push_back(ball);
  }
  InnerBalls balls;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::size_t place = i % InnerBalls::row_size;
    InnerBalls::Row& row = place == 0 ? balls.rows.emplace_back() : balls.rows.back();
    for (int axis = 0; axis < 3; ++axis) row.center[axis][place] = kept[i].center[axis];
    row.radius[place] = kept[i].radius - margin;
  }
  return balls;
}

}  // namespace raydial::inline accel
