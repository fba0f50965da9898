// Rows for the properties of the scene that is being edited.
#pragma once

#include "session/editor.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {

inline RowStyle row_style(const Editor& editor) {
  return {editor.slider_length(), editor.scene().world.up, editor.scene().render.transfer};
}

/// An object may hide very many parts, so it is not copied for the sake of its rows.
inline void object_row(Editor& editor, int index, const schema::Property<Object>& property) {
  const Object& object = editor.scene().objects[index];
  if (!property.applies(object)) return;
  if (schema::Value value = property.get(object);
      property_row(property, value, row_style(editor), property.idle(object))) {
    editor.edit([index, &property, value](Scene& scene) { property.set(scene.objects.at(index), value); });
  }
}

}  // namespace raydial::ui
