// Which material an object or a part uses, and edits to it.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// The material that the Material section shows for an object, or for a part of a model.
struct ShownMaterial {
  std::string name;
  Material material;
  bool is_models_own = false;  ///< It is not one of the scene's yet.
};

ShownMaterial shown_material(const Document& document, const Selection& target);

/// Editing a model's own material first copies it into the scene, where it is saved.
void set_shown_material(Document& document, const Selection& target, const Material& material);

/// Adds the material to the scene under a free name like `stem`, and assigns it.
void add_and_assign(Document& document, const Selection& target, const std::string& stem, const Material& material);

/// `name` is one of the scene's materials, or is empty for a model's own. Both touch only the chosen part, if any.
void assign_material(Document& document, const Selection& target, const std::string& name);
void give_own_material(Document& document, const Selection& target);

}  // namespace raydial::ui
