// Finds each node's surface in an earlier picture, and takes over the samples that it had there.
#pragma once

#include "render/motion/likeness-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr std::array<std::int32_t, render::tile_nodes* render::tile_nodes> node_slots = [] {
  std::array<std::int32_t, render::tile_nodes * render::tile_nodes> slots{};
  for (int i = 0; i < std::ssize(slots); ++i) {
    slots[i] = tile_slot(i % render::tile_nodes * render::node_spacing, i / render::tile_nodes * render::node_spacing);
  }
  return slots;
}();

HWY_INLINE Vector direction_from(const FlatCamera& camera, const Vector& point) {
  return camera.perspective ? normalize_any(point - camera.position) : camera.forward;
}

struct SeenPoint {
  Vector point, normal;
  Float gloss;
  Float width;  ///< Of a node there. 0 where there is nothing.
};

HWY_INLINE void add_history(const render::GainMap& from, const render::GainMap& to, const render::Ageing& ageing,
                            const SeenPoint& now, GainSum& sum) {
  constexpr float strictness = 0.7F;
  constexpr float by_light_yaw = 2;
  constexpr float per_node = 1.0F / render::node_spacing;
  const FlatCamera& camera = from.camera;
  Vector offset = now.point - camera.position;
  Float depth = dot(offset, camera.forward);
  Float per_length = 1.0F / max(spread_at(camera, depth), 1e-20F);
  Float x = mul_add(dot(offset, camera.right) * per_length, 1 / camera.step_x, camera.center_x - 0.5F) * per_node;
  Float y = mul_add(dot(offset, camera.up) * per_length, -1 / camera.step_y, camera.center_y - 0.5F) * per_node;
  Mask seen = (depth > 0.0F) & (now.width > 0.0F) & (x > -0.5F) & (y > -0.5F) &
              (x < static_cast<float>(from.size.width)) & (y < static_cast<float>(from.size.height));
  if (none(seen)) return;
  x = only(seen, max(x, 0.0F));
  y = only(seen, max(y, 0.0F));
  const SeenPlane plane(camera, x, y, depth, now.normal);
  GainSum old;
  for_each_corner(x, y, from.stride(), [&](Int index, Float weight, Float right, Float down) HWY_ATTR {
    GainNodes nodes(from.nodes.data(), index);
    weight = only(seen, weight * plane.likeness(right, down, nodes.depth, nodes.normal, strictness));
    old.add(nodes.gain, nodes.square, weight * nodes.samples);
  });

  // Where an old node spreads over several new ones, so do its samples.
  Float area = squared(now.width * per_length * (per_node / camera.step_y)) * (1 / from.footprint);
  Float samples = old.samples * min(area, 1.0F) * ageing.share;
  Float turn = sqrt(squared_length(direction_from(camera, now.point) - direction_from(to.camera, now.point)));
  Float doubt = mul_add(sqrt(max(now.gloss, 0.0F)) * turn, ageing.gloss,
                        by_light_yaw * std::abs(std::remainder(to.light_yaw - from.light_yaw, 2 * pi)));
  samples = only(seen, min(samples / mul_add(samples, doubt, 1.0F), ageing.most_samples));
  sum.add(old.gain * old.each(), old.square * old.each(), samples);
}

HWY_NOINLINE HWY_FLATTEN void reproject(const TileSketch& sketch, int left, int top, const render::History& history,
                                        render::GainMap& map) {
  constexpr int side = render::tile_nodes;
  const FlatCamera& camera = map.camera;
  if (!sketch.has_surfaces) {
    for (int y = 0; y < side; ++y) std::fill_n(&map.at(left, top + y), side, render::GainNode());
    return;
  }
  for (int first = 0; first < side * side; first += lanes) {
    Int slot = load(&node_slots[first]);
    Int x = (count_from(first) & (side - 1)) + left;
    Int y = (count_from(first) >> std::countr_zero(unsigned{side})) + top;
    Float depth = gather(sketch.depth.data(), slot);
    Int normal_xy = gather(sketch.words[3].data(), slot);
    Int normal_z_gloss = gather(sketch.words[4].data(), slot);
    Vector normal(first_half(normal_xy), second_half(normal_xy), first_half(normal_z_gloss));
    Float spread = only(depth > 0.0F, spread_at(camera, depth));
    Vector point =
        mul_add(across_film(camera, to_float(x), to_float(y)), spread, mul_add(camera.forward, depth, camera.position));
    GainSum sum;
    SeenPoint now{point, normal, second_half(normal_z_gloss), spread * (camera.step_y * render::node_spacing)};
    for (const render::GainMap* from : history.maps) {
      if (from != nullptr) add_history(*from, map, history.ageing, now, sum);
    }
    write_nodes(sum, depth, normal, lanes, [&](int lane) -> render::GainNode& {
      return map.at(left + (first + lane) % side, top + (first + lane) / side);
    });
  }
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
