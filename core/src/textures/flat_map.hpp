// A picture and how it lies on its surface.
#pragma once

#include <algorithm>
#include <array>

#include "image/texture.hpp"

namespace raydial::inline textures {

/// In place of a set of a mesh's coordinates: those of box projection.
constexpr int box_set = 2;

struct FlatMap {
  const image::Texture* texture = nullptr;  ///< Null if there is no map.
  int uv_set = 0;
  std::array<float, 3> to_u{1, 0, 0};  ///< The map's u is the product of this with (u, v, 1).
  std::array<float, 3> to_v{0, 1, 0};
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Filter filter = Filter::linear;
  bool operator==(const FlatMap&) const = default;
};

/// `stretch` scales the coordinates before the mapping does.
inline FlatMap flat_map(const image::Texture* texture, const Mapping& mapping, const Vec2& stretch) {
  const bool is_boxed = mapping.projection == MapProjection::box;
  const glm::vec2 scale = mapping.scale * stretch / (is_boxed ? mapping.size : 1);
  const glm::vec2 offset = mapping.offset;
  const glm::vec2 turn(std::cos(glm::radians(mapping.rotation)), std::sin(glm::radians(mapping.rotation)));
  return {texture,
          is_boxed ? box_set : std::min(mapping.uv_set, 1),
          {turn.x * scale.x, -turn.y * scale.y, offset.x},
          {turn.y * scale.x, turn.x * scale.y, offset.y},
          mapping.wrap_u,
          mapping.wrap_v,
          mapping.filter};
}

}  // namespace raydial::inline textures
