#include "document/selection.hpp"

#include "facade/scene.hpp"

namespace raydial::ui {

std::vector<int> selected_objects(const Selection& selection) {
  if (selection.object() < 0) return {};
  std::set<int> all(selection.others.begin(), selection.others.end());
  all.insert(selection.index);
  return {all.begin(), all.end()};
}

std::vector<int> selected_roots(const Document& document, const Selection& selection) {
  const auto& placements = document.layout().placements;
  std::vector<int> roots = selected_objects(selection);
  const std::vector<bool> follows = with_descendants(placements, roots);
  std::erase_if(roots,
                [&](int object) { return placements[object].parent >= 0 && follows[placements[object].parent]; });
  return roots;
}

Selection selection_of(std::vector<int> objects) {
  if (objects.empty()) return {};
  const int last = objects.back();
  std::erase(objects, last);
  return {Selection::Kind::object, last, -1, std::move(objects)};
}

Selection toggled(const Selection& selection, int object) {
  std::vector<int> objects = selection.others;
  if (selection.object() >= 0) objects.push_back(selection.index);
  if (std::erase(objects, object) == 0) objects.push_back(object);
  return selection_of(std::move(objects));
}

Selection whole_objects(Selection selection) {
  selection.part = -1;
  return selection;
}

Selection all_shown(const Document& document) {
  const auto& placements = document.layout().placements;
  std::vector<int> objects;
  for (int i = 0; i < std::ssize(placements); ++i) {
    const bool is_endless = document.scene().objects[i].shape == Shape::plane;
    if (placements[i].visible && placements[i].parent < 0 && !is_endless) objects.push_back(i);
  }
  return selection_of(std::move(objects));
}

std::vector<bool> with_descendants(std::span<const placement::Placement> placements, std::span<const int> objects) {
  std::vector<bool> marks(placements.size());
  for (const int object : objects) marks[object] = true;
  for (int i = 0; i < std::ssize(placements) && !objects.empty(); ++i) {
    for (int above = placements[i].parent; above >= 0 && !marks[i]; above = placements[above].parent) {
      marks[i] = marks[above];
    }
  }
  return marks;
}

Mat3 parent_axes(const Document& document, int object) {
  const auto& placements = document.layout().placements;
  return placements[object].parent < 0 ? Mat3(1) : Mat3(placements[placements[object].parent].to_world);
}

const Model::Part* target_part(const Document& document, const Selection& target) {
  const int index = target_object(document, target);
  const Model* model = index < 0 ? nullptr : model_of(document.scene(), document.scene().objects[index]);
  if (model == nullptr) return nullptr;
  const bool is_known = target.part >= 0 && target.part < std::ssize(model->parts);
  return &model->parts[is_known ? target.part : 0];
}

int target_object(const Document& document, const Selection& target) {
  const auto& objects = document.scene().objects;
  return target.object() < 0 && objects.size() == 1 ? 0 : target.object();
}

int chosen_part(const Document& document, const Selection& selection) {
  const Model* model =
      selection.object() < 0 ? nullptr : model_of(document.scene(), document.scene().objects[selection.index]);
  return model != nullptr && model->parts.size() > 1 && selection.part < std::ssize(model->parts) ? selection.part : -1;
}

const std::string& selection_name(const Document& document, const Selection& selection) {
  return chosen_part(document, selection) >= 0 ? target_part(document, selection)->name
                                               : document.layout().names[selection.index];
}

Bounds selection_bounds(const Document& document, const Selection& selection) {
  const auto& placements = document.layout().placements;
  if (const int index = chosen_part(document, selection); index >= 0) {
    const Object& object = document.scene().objects[selection.index];
    return animation::part_bounds(*model_of(document.scene(), object), animation::travels_of(document.scene(), object),
                                  index, placements[selection.index].to_world);
  }
  Bounds bounds;
  const std::vector<bool> chosen = with_descendants(placements, selected_objects(selection));
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (chosen[i]) bounds.add(placements[i].bounds);
  }
  return bounds;
}

bool is_selection_hidden(const Document& document) {
  const Selection selection = document.selection;
  if (selection.object() < 0) return false;
  return !document.layout().placements[selection.index].visible ||
         (chosen_part(document, selection) >= 0 &&
          document.scene().objects[selection.index].hidden.contains(selection_name(document, selection)));
}

}  // namespace raydial::ui
