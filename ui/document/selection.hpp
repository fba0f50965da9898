// What a selection refers to: an object, or a part of a model.
#pragma once

#include "document/document.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

/// The object that `target` means, or -1. With none selected, a scene's only object stands in.
int target_object(const Document& document, const Selection& target);

/// The part that `selection` means, or -1. A model's only part is the model.
int chosen_part(const Document& document, const Selection& selection);

/// An object's name, or a part's.
const std::string& selection_name(const Document& document, const Selection& selection);

/// The selected part or, with none, the model's first. Null if the target is no model.
const Model::Part* target_part(const Document& document, const Selection& target);

/// Of a part, or of an object with its children. Empty if neither is selected.
Bounds selection_bounds(const Document& document, const Selection& selection);

bool is_selection_hidden(const Document& document);

}  // namespace raydial::ui
