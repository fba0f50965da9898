// Edits that serve to look at a model: hiding its parts, cutting it open and standing it up.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Both take a part or an object.
void toggle_shown(Document& document, const Selection& selection);
void show_alone(Document& document, const Selection& selection);
void show_all(Document& document);

void toggle_wireframe(Document& document);

/// Cuts through the middle of the scene across an axis, and takes away the half that is nearer the camera.
void cut_across(Document& document, int axis, const Camera& viewpoint);
/// Across the axis that the camera looks along most, or not at all.
void toggle_section(Document& document, const Camera& viewpoint);

/// A quarter turn of the selected object's whole tree, or of a scene's only object, which stays on the ground where it
/// is. `tip` brings the other of y and z up, and the other turn brings x up.
enum class QuarterTurn { tip, roll };
void turn_upright(Document& document, QuarterTurn turn);

}  // namespace raydial::ui
