// What a selection refers to: a part of a model, an object, or several.
#pragma once

#include "document/document.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

/// In the order of the scene.
std::vector<int> selected_objects(const Selection& selection);

/// Those that follow no other selected object, and so must each be moved.
std::vector<int> selected_roots(const Document& document, const Selection& selection);

/// The last is the one that the panels show.
Selection selection_of(std::vector<int> objects);

/// With this object too or, if it is selected already, without it.
Selection toggled(const Selection& selection, int object);

/// With a model in place of its part.
Selection whole_objects(Selection selection);

/// All that is shown and has no parent, but for endless planes.
Selection all_shown(const Document& document);

/// For each object, whether it is one of these or stands below one.
std::vector<bool> with_descendants(std::span<const placement::Placement> placements, std::span<const int> objects);

/// The axes that an object's own position and rotation are given in.
Mat3 parent_axes(const Document& document, int object);

/// The object that `target` means, or -1. With none selected, a scene's only object stands in.
int target_object(const Document& document, const Selection& target);

/// The part that `selection` means, or -1. A model's only part is the model.
int chosen_part(const Document& document, const Selection& selection);

/// An object's name, or a part's.
const std::string& selection_name(const Document& document, const Selection& selection);

/// The selected part or, with none, the model's first. Null if the target is no model.
const Model::Part* target_part(const Document& document, const Selection& target);

/// Of a part, or of the objects with their children. Empty if neither is selected.
Bounds selection_bounds(const Document& document, const Selection& selection);

bool is_selection_hidden(const Document& document);

}  // namespace raydial::ui
