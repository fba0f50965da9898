// Making looks and switching between them. The scene on show is always the one that is saved, so each of these also
// writes into the other looks whatever they need to go on giving the pictures that they gave.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Whether applying the look would change nothing. False for one that does not fit the scene.
bool wears_look(const Scene& scene, int look);

void wear_look(Document& document, int look);

/// Back to how the scene was when it last wore none.
void wear_no_look(Document& document);

/// Keeps what has changed since the scene was opened, or a look was last made or worn, and this scene's values for all
/// that other looks set. A look of this name is replaced. The camera is left to the views.
void keep_as_look(Document& document, const std::string& name);
/// The same under a name that is free.
void add_look(Document& document);

void rename_look(Document& document, int look, const std::string& name);
void remove_look(Document& document, int look);

}  // namespace raydial::ui
