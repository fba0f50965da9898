#include "edits/inspecting.hpp"

#include "document/selection.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

void toggle_shown(Document& document, const Selection& selection) {
  if (selection.object() < 0) return;
  if (chosen_part(document, selection) < 0) {
    return document.edit([&](Scene& scene) {
      const bool visible = !scene.objects[selection.index].visible;
      for (const int object : selected_objects(selection)) scene.objects[object].visible = visible;
    });
  }
  const std::string name = selection_name(document, selection);
  document.edit([&](Scene& scene) {
    std::set<std::string>& hidden = scene.objects[selection.index].hidden;
    if (hidden.erase(name) == 0) hidden.insert(name);
  });
}

void show_alone(Document& document, const Selection& selection) {
  if (selection.object() < 0) return;
  const auto& placements = document.layout().placements;
  const int part = chosen_part(document, selection);
  // An operand shows only as a part of its solid.
  std::vector<int> shown = selected_objects(selection);
  for (int& object : shown) object = placements[object].solid >= 0 ? placements[object].solid : object;
  const std::vector<bool> is_kept = with_descendants(placements, shown);
  document.edit([&](Scene& scene) {
    for (std::size_t i = 0; i < placements.size(); ++i) {
      if (!is_kept[i] || part >= 0) scene.objects[i].visible = false;
    }
    for (const int object : shown) {
      for (int above = object; above >= 0; above = placements[above].parent) scene.objects[above].visible = true;
    }
    if (part < 0) return;
    Object& object = scene.objects[selection.index];
    for (const Model::Part& other : model_of(scene, object)->parts) object.hidden.insert(other.name);
    object.hidden.erase(selection_name(document, selection));
  });
}

void show_all(Document& document) {
  document.edit([](Scene& scene) {
    for (Object& object : scene.objects) {
      object.visible = true;
      object.hidden.clear();
    }
  });
}

void toggle_wireframe(Document& document) {
  document.edit([](Scene& scene) { scene.render.wireframe = !scene.render.wireframe; });
}

void cut_across(Document& document, int axis, const Camera& viewpoint) {
  Section section{document.layout().subject.center(), Vec3(0)};
  section.normal[axis] = viewpoint.position[axis] < section.point[axis] ? -1 : 1;
  document.edit([&](Scene& scene) { scene.world.section = section; });
}

void toggle_section(Document& document, const Camera& viewpoint) {
  const World& world = document.scene().world;
  if (world.section) return document.edit([](Scene& scene) { scene.world.section.reset(); });
  const Vec3 along = glm::abs(Projector(viewpoint, world, {1, 1}).forward);
  cut_across(document, along.x >= std::max(along.y, along.z) ? 0 : along.y > along.z ? 1 : 2, viewpoint);
}

void turn_upright(Document& document, QuarterTurn turn) {
  const auto& placements = document.layout().placements;
  int root = target_object(document, document.selection);
  if (root < 0) return;
  while (placements[root].parent >= 0) root = placements[root].parent;
  const Up up = document.scene().world.up;
  const Mat3 quarter = rotation_matrix(
      turn == QuarterTurn::roll ? EulerAngles{.roll = -90} : EulerAngles{.pitch = up == Up::y ? -90.0 : 90.0}, up);
  const Bounds before = selection_bounds(document, {Selection::Kind::object, root});
  const auto foot = [&](const Bounds& bounds) { return glm::mix(bounds.center(), bounds.low, up_axis(up)); };
  document.edit([&](Scene& scene) {
    Object& object = scene.objects[root];
    object.rotation = in_form_of(object.rotation, quarter * rotation_matrix(object.rotation, up), up);
    if (!before.empty()) {
      object.position = quarter * object.position + foot(before) - foot(before.transformed(Mat4(quarter)));
    }
  });
}

}  // namespace raydial::ui
