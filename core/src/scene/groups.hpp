// The shapes that hold other objects.
#pragma once

#include <raydial/scene.hpp>

namespace raydial {

constexpr bool is_combination(Shape shape) {
  return shape == Shape::union_ || shape == Shape::intersection || shape == Shape::difference;
}

/// It has no surface of its own.
constexpr bool is_group(Shape shape) { return shape == Shape::group || is_combination(shape); }

}  // namespace raydial
