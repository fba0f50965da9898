#include "document/selection.hpp"

#include "facade/scene.hpp"

namespace raydial::ui {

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
  for (int i = 0; i < std::ssize(placements) && selection.object() >= 0; ++i) {
    if (placement::descends_from(placements, i, selection.index)) bounds.add(placements[i].bounds);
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
