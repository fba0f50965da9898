// Gives each pixel of a sketch the gain of the nodes around it that lie on its own surface.
#pragma once

#include "render/motion/reproject-inl.h"
#include "render/motion/smooth-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Vector gain_at(const render::Composition& how, Float x, Float y, Float depth, const Vector& normal) {
  constexpr float any_node = 1e-3F;
  constexpr float no_node = 1e-6F;
  const SeenPlane plane(*how.camera, x, y, depth, normal);
  Vector sum = grey(how.usual_gain * no_node);
  Float total = no_node;
  for_each_corner(x, y, how.stride, [&](Int index, Float weight, Float right, Float down) HWY_ATTR {
    Quad node = load_quads(how.nodes, index);
    Int first = bits_of(node.x);
    Int second = bits_of(node.y);
    Int third = bits_of(node.z);
    Float likeness =
        plane.likeness(right, down, node.w, {second_half(second), first_half(third), second_half(third)}, 1);
    weight = only(node.w > 0.0F, mul_add(weight + any_node, likeness, any_node * any_node * 100));
    sum = mul_add({first_half(first), second_half(first), first_half(second)}, weight, sum);
    total = total + weight;
  });
  return sum * (1.0F / total);
}

HWY_NOINLINE HWY_FLATTEN void compose(const TileSketch& sketch, int left, int top, const render::Composition& how,
                                      TileColors& colors) {
  constexpr float per_node = 1.0F / render::node_spacing;
  for (int i = 0; i < max_packets; ++i) {
    const auto first = static_cast<std::size_t>(i) * lanes;
    const auto word = [&](int index) HWY_ATTR { return load(&sketch.words[index][first]); };
    Vector color(first_half(word(0)), second_half(word(0)), first_half(word(1)));
    Float depth = sketch.has_surfaces ? load(&sketch.depth[first]) : 0.0F;
    Float alpha = only(depth > 0.0F, 1.0F);
    if (any(depth > 0.0F)) {
      Vector guide(second_half(word(1)), first_half(word(2)), second_half(word(2)));
      Vector gain = gain_at(how, mul_add(load(&slot_positions.x[first]), per_node, static_cast<float>(left)),
                            mul_add(load(&slot_positions.y[first]), per_node, static_cast<float>(top)), depth,
                            {first_half(word(3)), second_half(word(3)), first_half(word(4))});
      color = max(color + guide * gain, grey(0.0F));
      if (how.has_alpha) {
        // The floor was drawn over white.
        Float clear = only(second_half(word(4)) < 0.0F, min(smallest(color), 1.0F));
        color = color - Vector(clear);
        alpha = alpha - clear;
      }
    }
    store_colors(color, colors, i);
    if (how.has_alpha) store_alpha(alpha, colors, i);
  }
}

constexpr render::MotionKernels motion_kernels{reproject, unpack_row, smooth_row, keep_row, pack_row, compose};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
