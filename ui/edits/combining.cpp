#include "edits/combining.hpp"

#include "edits/lists.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {
namespace {

/// For each object, whether it and all its descendants may be operands.
std::vector<bool> find_solids(const Scene& scene, std::span<const placement::Placement> placements) {
  std::vector<bool> is_solid(placements.size(), true);
  for (int i = 0; i < std::ssize(placements); ++i) {
    if (is_group(scene.objects[i].shape) || unit_volume(scene.objects[i])) continue;
    for (int above = i; above >= 0 && is_solid[above]; above = placements[above].parent) is_solid[above] = false;
  }
  return is_solid;
}

}  // namespace

std::vector<int> solids_near(const Document& document, int object) {
  constexpr std::size_t most_offered = 16;
  const std::vector<placement::Placement>& placements = document.layout().placements;
  const std::vector<bool> is_solid = find_solids(document.scene(), placements);
  std::vector<int> found;
  if (object < 0 || !is_solid[object]) return found;
  for (int i = 0; i < std::ssize(placements); ++i) {
    const bool is_related =
        placement::descends_from(placements, i, object) || placement::descends_from(placements, object, i);
    if (is_solid[i] && placements[i].visible && !is_operand(placements, i) && !is_related) found.push_back(i);
  }
  const auto distance = [&](int other) {
    return glm::distance(placements[other].to_world[3], placements[object].to_world[3]);
  };
  std::vector<int> nearest(std::min(found.size(), most_offered));
  std::ranges::partial_sort_copy(found, nearest, {}, distance, distance);
  return nearest;
}

void combine(Document& document, Shape shape, int base, int operand) {
  document.finish_step();
  try {
    int whole = base;
    if (const Object& first = document.scene().objects[base]; first.shape != shape) {
      add_parent(document, {.shape = shape, .parent = first.parent, .position = first.position});
      whole = document.selection.index;
      set_parent(document, base, whole);
    }
    document.selection = {Selection::Kind::object, operand};
    set_parent(document, operand, whole);
  } catch (const Error&) {
    document.cancel_step();
    throw;
  }
}

Scene operand_alone(const Scene& scene, std::span<const placement::Placement> placements, int operand) {
  Scene alone{.world = {.up = scene.world.up, .handedness = scene.world.handedness}};
  for (int i = 0; i < std::ssize(placements); ++i) {
    const Object& object = scene.objects[i];
    if (placement::descends_from(placements, i, operand)) {
      alone.objects.push_back(object);
      alone.objects.back().material.clear();
    } else if (placement::descends_from(placements, operand, i)) {
      alone.objects.push_back(
          {Shape::group, object.name, object.parent, object.visible, object.position, object.rotation, object.scale});
    }
  }
  return alone;
}

}  // namespace raydial::ui
