// Makes unions, intersections and differences of objects that are in the scene already.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

inline bool is_operand(std::span<const placement::Placement> placements, int object) {
  return placements[object].solid >= 0 && placements[object].solid != object;
}

/// The nearest few objects that this one can be combined with, nearest first. Empty unless it is a solid.
std::vector<int> solids_near(const Document& document, int object);

/// `shape` is a union, an intersection or a difference, in which `operand` is taken from `base`. Both become children
/// of a new one, unless `base` is of that shape itself. Neither moves, and `operand` ends up selected.
void combine(Document& document, Shape shape, int base, int operand);

/// An operand whole, and nothing else: its descendants, with empty groups in place of its ancestors.
Scene operand_alone(const Scene& scene, std::span<const placement::Placement> placements, int operand);

}  // namespace raydial::ui
