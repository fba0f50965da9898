// A union, an intersection or a difference as the kernels read it: a binary tree whose leaves are solid shapes.
#pragma once

#include "shapes/primitive.hpp"

namespace raydial::inline shapes {

struct SolidNode {
  Shape shape = Shape::union_;  ///< How `first` and `second` are combined.
  Box box;                      ///< Outside it the node makes no difference to the solid.
  const SolidNode* parent = nullptr;
  const SolidNode* first = nullptr;  ///< Null for a leaf, like `second`.
  const SolidNode* second = nullptr;

  Primitive whole;       ///< A leaf's shape.
  int object = -1;       ///< A leaf's. Where the faces of several lie in one place, that of the first object shows.
  int subtractions = 0;  ///< How often it is on the side that is taken away. Each turns it inside out.

  [[nodiscard]] bool is_subtracted() const { return parent->shape == Shape::difference && parent->second == this; }
  [[nodiscard]] const SolidNode& root() const { return parent != nullptr ? parent->root() : *this; }
  [[nodiscard]] const SolidNode& sibling() const { return parent->first == this ? *parent->second : *parent->first; }
};

}  // namespace raydial::inline shapes
