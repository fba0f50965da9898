// Edits that touch more than one value. Each throws `Error`, changing nothing, if the result would be invalid.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Both select what they add.
void add_object(Document& document, Object object);
void add_light(Document& document, LightType type, const Vec3& near);

/// An object goes with all its children.
void duplicate_selection(Document& document);
void delete_selection(Document& document);
void toggle_hidden(Document& document, int object);

/// Its children follow.
void rename_object(Document& document, int object, const std::string& name);

/// The object stays where it is, as far as a position, rotation and scale can say so. -1 is no parent.
void set_parent(Document& document, int object, int parent);

/// The material that the Material section shows for the selection.
struct ShownMaterial {
  std::string name;
  const Material* material = nullptr;
  bool is_models_own = false;  ///< It is not one of the scene's yet.
};

ShownMaterial shown_material(const Document& document);

/// Editing a model's own material first copies it into the scene, where it is saved.
void set_shown_material(Document& document, const Material& material);

/// The selection, or its part of a model, gets this material of the scene.
void assign_material(Document& document, const std::string& name);
void give_own_material(Document& document);

/// The lights and the camera turn with the world, so that a model stands up under the same light.
void set_up_axis(Document& document, Up up, Size picture);

}  // namespace raydial::ui
