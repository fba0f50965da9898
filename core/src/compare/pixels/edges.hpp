// The outlines in the user's picture.
#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <raydial/image.hpp>
#include <span>

namespace raydial::compare {

/// A point at which the colour jumps.
struct Edge {
  Vec2 at;
  Vec2 normal;
  double weight;  ///< Less than 1 for a faint jump.
};

/// The pixels of a large picture that count as one, since it may be a Retina capture or have been scaled up.
inline double pixel_scale(Size size) {
  constexpr double longest_plain_side = 1100;
  return std::max(1.0, std::max(size.width, size.height) / longest_plain_side);
}

/// A place between `index` and the next. Steps of the golden ratio fall in with no pattern of the rows.
inline double jittered(double index) { return index + glm::fract(0.618034 * index); }

/// From evenly spaced rows and columns. Steep shading, noise and lone specks make none.
std::vector<Edge> find_edges(const Image& picture);

/// At most `count` of those that lie well inside a region.
std::vector<Edge> edges_within(std::span<const Edge> edges, const Region& region, std::size_t count);

}  // namespace raydial::compare
