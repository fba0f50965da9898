// Tells whether two pixels show the same surface, and so may share their light.
#pragma once

#include "integrators/sketch-inl.h"
#include "render/motion/gains.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// `x` and `y` count nodes.
HWY_INLINE Vector across_film(const FlatCamera& camera, Float x, Float y) {
  return mul_add(
      camera.right, mul_add(x, float{render::node_spacing}, 0.5F - camera.center_x) * camera.step_x,
      Vector(camera.up) * (mul_add(y, float{render::node_spacing}, 0.5F - camera.center_y) * -camera.step_y));
}

HWY_INLINE Float spread_at(const FlatCamera& camera, Float depth) { return camera.perspective ? depth : 1.0F; }

/// The tangent plane of what a camera sees at some place, which may lie between nodes.
class SeenPlane {
 public:
  HWY_INLINE SeenPlane(const FlatCamera& camera, Float x, Float y, Float depth, const Vector& normal)
      : camera_(camera),
        depth_(depth),
        normal_(normal),
        by_depth_(dot(normal, camera.perspective ? across_film(camera, x, y) + camera.forward : camera.forward)),
        by_x_(dot(normal, camera.right) * (camera.step_x * render::node_spacing)),
        by_y_(dot(normal, camera.up) * (-camera.step_y * render::node_spacing)),
        per_node_(1.0F / max(spread_at(camera, depth) * (camera.step_y * render::node_spacing), tiny)) {}

  /// From 0 to 1, for what is seen so many nodes away. It may lie off the plane by `1 / strictness` nodes.
  [[nodiscard]] HWY_INLINE Float likeness(Float right, Float down, Float depth, const Vector& normal,
                                          float strictness) const {
    constexpr float by_cosine = 4;  // Surfaces at 41 degrees have nothing in common.
    Float height = mul_add(depth - depth_, by_depth_, spread_at(camera_, depth) * mul_add(right, by_x_, down * by_y_));
    Float level = max(1.0F - squared(min(abs(height * per_node_) * strictness, 1.0F)), 0.0F);
    return level * squared(squared(max(mul_add(dot(normal, normal_), by_cosine, 1 - by_cosine), 0.0F)));
  }

 private:
  const FlatCamera& camera_;
  Float depth_;
  Vector normal_;
  Float by_depth_, by_x_, by_y_;
  Float per_node_;
};

/// Calls `visit(index, bilinear weight, nodes to the right, nodes down)` for the four nodes around a place.
template <class Visit>
HWY_INLINE void for_each_corner(Float x, Float y, int stride, const Visit& visit) {
  Int first = to_int(y) * stride + to_int(x);
  Float right = x - floor(x);
  Float down = y - floor(y);
  visit(first, (1.0F - right) * (1.0F - down), -right, -down);
  visit(first + 1, right * (1.0F - down), 1.0F - right, -down);
  visit(first + stride, (1.0F - right) * down, -right, 1.0F - down);
  visit(first + (stride + 1), right * down, 1.0F - right, 1.0F - down);
}

/// A `GainNode` in each lane.
struct GainNodes {
  HWY_INLINE GainNodes(const render::GainNode* nodes, Int index) {
    const auto* quads = reinterpret_cast<const std::array<float, 4>*>(nodes);
    Quad first = load_quads(quads, index << 1);
    Quad second = load_quads(quads + 1, index << 1);
    gain = {first.x, first.y, first.z};
    depth = first.w;
    normal = {first_half(bits_of(second.x)), second_half(bits_of(second.x)), first_half(bits_of(second.y))};
    samples = second.z;
    square = second.w;
  }

  Vector gain, normal;
  Float depth, samples, square;
};

/// Samples, summed by weight.
struct GainSum {
  HWY_INLINE GainSum() : gain(grey(0.0F)), square(0.0F), samples(0.0F) {}

  HWY_INLINE void add(const Vector& mean_gain, Float mean_square, Float weight) {
    gain = mul_add(mean_gain, weight, gain);
    square = mul_add(mean_square, weight, square);
    samples = samples + weight;
  }
  [[nodiscard]] HWY_INLINE Float each() const { return 1.0F / max(samples, 1e-20F); }

  Vector gain;
  Float square, samples;
};

/// Writes the means of the first `count` lanes. `node(lane)` says where.
template <class NodeOf>
HWY_INLINE void write_nodes(const GainSum& sum, Float depth, const Vector& normal, int count, const NodeOf& node) {
  Vector gain = sum.gain * sum.each();
  Float square = sum.square * sum.each();
  Int normal_xy = halves_of(normal.x, normal.y);
  Int normal_z = halves_of(normal.z, 0.0F);
  for (int lane = 0; lane < std::min(count, lanes); ++lane) {
    node(lane) = {lane_of(gain, lane),     lane_of(depth, lane),       lane_of(normal_xy, lane),
                  lane_of(normal_z, lane), lane_of(sum.samples, lane), lane_of(square, lane)};
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
